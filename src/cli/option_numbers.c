#include "cli/option_numbers.h"

#include "base/numbers.h"
#include "cli/messages.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    SMALLEST_SIZE_BYTES = 256 << 10
};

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

bool option_limit(const struct invocation *invocation, const char *name, size_t *limit)
{
    const char *text = option_value(invocation, name);
    if (text && (!*text || text[strspn(text, "0123456789")])) {
        usage_error(invocation->verb, "--%s takes a whole number, not '%s'", name, text);
        return false;
    }
    if (text)
        *limit = strtoull(text, NULL, 10);
    *limit = *limit ? *limit : SIZE_MAX;
    return true;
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

bool option_time(const struct verb *verb, const char *name, const char *text, int64_t *ns)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1},  {"us", 1e3}, {"µs", 1e3},   {"ms", 1e6},
                 {"s", 1e9}, {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}};
    if (!text)
        return true;
    char *unit;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units) && unit != text && number >= 0; i++) {
        bool matches = strcmp(unit + (*unit == ' '), units[i].name) == 0 || (!number && !*unit);
        if (matches && number * units[i].ns < 0x1p60) {
            *ns = llround(number * units[i].ns);
            return true;
        }
    }
    usage_error(verb, "--%s takes a time with its unit, such as 250ms, 1.5s or 10m, not '%s'", name,
                text);
    return false;
}

bool option_size(const struct invocation *invocation, const char *name, uint64_t *bytes)
{
    static const char prefixes[] = "KMGT";
    const char *text = option_value(invocation, name);
    if (!text)
        return true;
    char *unit;
    double number = strtod(text, &unit);
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        number = ldexp(number, 10 * (int)(prefix - prefixes + 1));
        unit++;
    }
    bool is_spelt = !*unit || strcmp(unit, "B") == 0 || (prefix && strcmp(unit, "iB") == 0);
    if (is_spelt && number >= SMALLEST_SIZE_BYTES && number < 0x1p60) {
        *bytes = (uint64_t)number;
        return true;
    }
    usage_error(invocation->verb, "--%s takes a size of at least 256K, such as 16M or 2G, not '%s'",
                name, text);
    return false;
}
