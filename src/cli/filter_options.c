#include "cli/filter_options.h"

#include "base/numbers.h"
#include "cli/messages.h"

#include <math.h>

const struct option_spec filter_options[] = {
    {"from", 0, "TIME", "leave out what ended before this time, such as 1.5s or 200ms"},
    {"until", 0, "TIME", "leave out what began after this time"},
    {"min-duration", 0, "TIME", "leave out slices shorter than this"},
    {"name", 0, "PATTERN", "keep the slices whose name, function or file matches, as in a shell"},
    {"type", 0, "PATTERN", "keep the slices whose type or category matches"},
    {"thread", 0, "PATTERN", "keep the threads whose name or id matches"},
    {0},
};

/* Leaves `ns` alone if the option was not given. */
static bool read_time(const struct invocation *invocation, const char *option, int64_t *ns)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};

    const char *text = option_value(invocation, option);
    if (!text)
        return true;
    char *unit;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units) && unit != text && number >= 0; i++) {
        bool matches = strcmp(unit + (*unit == ' '), units[i].name) == 0 || (!number && !*unit);
        if (matches && number * units[i].ns < (double)INT64_MAX) {
            *ns = llround(number * units[i].ns);
            return true;
        }
    }
    usage_error(invocation->verb, "--%s takes a time in ns, us, ms or s, such as 1.5ms, not '%s'",
                option, text);
    return false;
}

bool filter_for(const struct invocation *invocation, struct filter *filter)
{
    *filter = (struct filter){.until_ns = INT64_MAX,
                              .name = option_value(invocation, "name"),
                              .type = option_value(invocation, "type"),
                              .thread = option_value(invocation, "thread")};
    if (!read_time(invocation, "from", &filter->from_ns) ||
        !read_time(invocation, "until", &filter->until_ns) ||
        !read_time(invocation, "min-duration", &filter->min_duration_ns))
        return false;
    if (filter->from_ns > filter->until_ns)
        usage_error(invocation->verb, "--from is later than --until");
    return filter->from_ns <= filter->until_ns;
}
