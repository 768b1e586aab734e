/* For test programs that hold several scenarios, of which their first argument names one. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void scenario(void);

struct named_scenario {
    const char *name;
    scenario *run;
};

#define require(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "line %d: %s is false\n", __LINE__, #condition), abort()))

// clang-format off
#define NAMED(function) {#function, function}
// clang-format on

#define CHOOSE(argc, argv, ...)                                                                    \
    __extension__({                                                                                \
        const struct named_scenario all_[] = {__VA_ARGS__, {NULL, NULL}};                          \
        choose_scenario((argc) > 1 ? (argv)[1] : "", all_);                                        \
    })

static inline scenario *choose_scenario(const char *name, const struct named_scenario *all)
{
    while (all->name && strcmp(all->name, name) != 0)
        all++;
    require(all->name);
    return all->run;
}
