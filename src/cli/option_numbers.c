#include "cli/option_numbers.h"

#include "cli/messages.h"

#include <ctype.h>
#include <math.h>

/* Returns the end of the number, or NULL. */
static const char *read_count(const char *text, uint32_t most, uint32_t *count)
{
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    *count = (uint32_t)value;
    return isdigit((unsigned char)*text) && value >= 1 && value <= most ? end : NULL;
}

bool option_counts(const struct invocation *invocation, const char *name, uint32_t most,
                   count_vector *counts)
{
    const char *text = option_value(invocation, name);
    for (const char *next = text; next; next = *next ? next + 1 : NULL) {
        uint32_t count;
        next = read_count(next, most, &count);
        if (!next || (*next && *next != ',')) {
            usage_error(invocation->verb,
                        "--%s takes whole numbers from 1 to %u with commas between, not '%s'", name,
                        most, text);
            return false;
        }
        vector_push(counts, count);
    }
    return true;
}

bool option_count(const struct invocation *invocation, const char *name, uint32_t most,
                  uint32_t *count)
{
    const char *text = option_value(invocation, name);
    const char *end = text ? read_count(text, most, count) : "";
    if (end && !*end)
        return true;
    usage_error(invocation->verb, "--%s takes a whole number from 1 to %u, not '%s'", name, most,
                text);
    return false;
}

bool option_real(const struct invocation *invocation, const char *name, double least, double *value)
{
    const char *text = option_value(invocation, name);
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    if (end != text && !*end && isfinite(*value) && *value >= least)
        return true;
    usage_error(invocation->verb, "--%s takes a number of at least %g, not '%s'", name, least,
                text);
    return false;
}
