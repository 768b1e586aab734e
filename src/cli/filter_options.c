#include "cli/filter_options.h"

#include "cli/option_numbers.h"

const struct option_spec filter_options[] = {
    {"min-duration", 0, "TIME", "leave out slices shorter than this"},
    {"name", 0, "PATTERN", "keep the slices whose name, function or file matches, as in a shell"},
    {"type", 0, "PATTERN", "keep the slices whose type or category matches"},
    {"thread", 0, "PATTERN", "keep the threads whose name or id matches"},
    {0},
};

bool filter_for(const struct invocation *invocation, struct filter *filter)
{
    *filter = (struct filter){.name = option_value(invocation, "name"),
                              .type = option_value(invocation, "type"),
                              .thread = option_value(invocation, "thread")};
    return option_time(invocation->verb, "min-duration", option_value(invocation, "min-duration"),
                       &filter->min_duration_ns);
}
