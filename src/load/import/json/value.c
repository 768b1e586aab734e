#include "load/import/json/value.h"

#include <stdlib.h>

const struct json *json_member(const struct json *object, const char *key)
{
    if (object && object->type == JSON_OBJECT)
        JSON_EACH(member, object)
            if (text_is(member->key, key))
                return member;
    return NULL;
}

static bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* Moves past a minus sign, and returns whether there was one. */
static bool take_minus(const char **next, const char *end)
{
    bool is_negative = *next != end && **next == '-';
    *next += is_negative;
    return is_negative;
}

/* Adds digits to a number, which wraps around if there are too many. Returns how many. */
static size_t take_digits(const char **next, const char *end, uint64_t *number)
{
    const char *first = *next;
    for (; *next != end && is_digit(**next); ++*next)
        *number = *number * 10 + (uint64_t)(**next - '0');
    return (size_t)(*next - first);
}

enum {
    SAFE_DIGITS = 19
};

bool json_integer(const struct json *value, int64_t *integer)
{
    const char *next = value->text.start;
    const char *end = next + value->text.length;
    bool is_negative = take_minus(&next, end);
    uint64_t magnitude = 0;
    size_t digits = take_digits(&next, end, &magnitude);
    *integer = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return next == end && digits && digits <= SAFE_DIGITS &&
           magnitude <= (uint64_t)INT64_MAX + is_negative;
}

bool json_index(const struct json *value, uint32_t *index)
{
    const char *next = value->text.start;
    const char *end = next + value->text.length;
    uint64_t number = 0;
    size_t digits = take_digits(&next, end, &number);
    *index = (uint32_t)number;
    return digits && digits <= SAFE_DIGITS && number <= INT32_MAX &&
           (next == end || text_is((struct json_text){next, (size_t)(end - next)}, ".0"));
}

bool json_real(const struct json *value, double *real)
{
    char text[400];
    if (!value->text.length || value->text.length >= sizeof text)
        return false;
    *(char *)mempcpy(text, value->text.start, value->text.length) = '\0';
    char *end;
    *real = strtod(text, &end);
    return !*end;
}

/* The first `wanted` digits, with zeros after the last, rounded by the one that follows. Returns
 * UINT64_MAX if that is too large. */
static uint64_t leading_digits(const char *next, const char *end, int64_t wanted)
{
    uint64_t number = 0;
    for (; wanted >= 0; wanted--) {
        next += next != end && *next == '.';
        unsigned digit = next != end ? (unsigned)(*next++ - '0') : 0;
        if (!wanted)
            return number + (digit >= 5);
        if (number > INT64_MAX / 10)
            return UINT64_MAX;
        number = number * 10 + digit;
    }
    return 0;
}

bool json_microseconds(const struct json *value, int64_t max_ns, int64_t *ns)
{
    static const uint64_t scales[] = {1000, 100, 10, 1};
    const char *next = value->text.start;
    const char *end = next + value->text.length;
    bool is_negative = take_minus(&next, end);
    const char *first = next;
    uint64_t magnitude = 0;
    size_t whole = take_digits(&next, end, &magnitude);
    size_t decimals = 0;
    if (next != end && *next == '.') {
        next++;
        decimals = take_digits(&next, end, &magnitude);
    }

    if (next == end && decimals <= 3 && whole + 3 <= SAFE_DIGITS) {
        magnitude *= scales[decimals];
    } else {
        const char *past_digits = next;
        int64_t exponent = 0;
        if (next != end && (*next == 'e' || *next == 'E')) {
            next += 1 + (next + 1 != end && next[1] == '+');
            bool is_small = take_minus(&next, end);
            uint64_t power = 0;
            size_t digits = take_digits(&next, end, &power);
            if (!digits || digits > 3)
                return false;
            exponent = is_small ? -(int64_t)power : (int64_t)power;
        }
        magnitude = leading_digits(first, past_digits, (int64_t)whole + 3 + exponent);
    }
    *ns = (int64_t)(is_negative ? 0 - magnitude : magnitude);
    return whole && next == end && magnitude <= (uint64_t)max_ns;
}
