/* A verb of the command line. Each is one file, which announces it with VERB(). */
#pragma once

#include "base/error.h"
#include "base/vector.h"

enum {
    EXIT_USAGE = 2
};

struct option_spec {
    const char *name;       /* without its dashes; NULL ends a list */
    char letter;            /* or 0 */
    const char *value_name; /* NULL for a flag */
    const char *help;
};

struct given_option {
    const struct option_spec *spec;
    const char *value; /* "" for a flag */
};

struct invocation {
    const struct verb *verb;
    VECTOR(struct given_option) options;
    char **operands; /* with a NULL after them */
    size_t operand_count;
};

struct verb {
    const char *name;
    int rank; /* its place in the list of verbs */
    const char *summary, *operands, *description, *examples;
    const struct option_spec *options[3]; /* its own, and lists that it shares with others */
    size_t min_operands, max_operands;
    bool operands_end_options;                       /* they are another program's command line */
    int (*run)(const struct invocation *invocation); /* returns the exit status */
    /* Verbs named "NAME WORD", which take over when WORD comes first. NULL ends the list. */
    const struct verb *const *subverbs;
};

/* The linker gathers these, so adding a verb touches no other file. */
#define VERB(definition)                                                                           \
    __attribute__((                                                                                \
        used,                                                                                      \
        section("strandprof_verbs"))) static const struct verb *const registered_##definition =    \
        &(definition)

typedef VECTOR(const struct verb *) verb_vector;

/* By rank. The caller frees the vector. */
verb_vector verbs_all(void);

/* Parses and runs a command line whose first word is the verb. Returns the exit status. */
int verb_run(int count, char **words);

/* The last value given for the option, or NULL. */
const char *option_value(const struct invocation *invocation, const char *name);
