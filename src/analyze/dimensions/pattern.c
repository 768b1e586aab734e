#include "analyze/dimensions/pattern.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Characters, with repetitions written out as libc does it. Memory grows with the square. */
    MOST_SIZE = 2000,
    MOST_DEPTH = 100,
};

/* From a '[' to its ']', or to the last character. */
static const char *end_of_brackets(const char *next)
{
    next += 1 + (next[1] == '^');
    for (next += *next == ']'; *next && *next != ']'; next++) {
        const char *inner_end = *next == '[' && next[1] && strchr(":.=", next[1])
                                    ? strstr(next + 2, (char[]){next[1], ']', '\0'})
                                    : NULL;
        next = inner_end ? inner_end + 1 : next;
    }
    return *next ? next : next - 1;
}

/* For {M}, {M,} or {M,N}. */
static int64_t copies_for(const char *brace)
{
    char *rest;
    int64_t least = min_i64(strtoll(brace + 1, &rest, 10), MOST_SIZE);
    int64_t most = *rest == ',' ? min_i64(strtoll(rest + 1, NULL, 10), MOST_SIZE) : least;
    return max_i64(most ? most : least + 1, 1);
}

static bool check_limits(const char *text, struct error *error)
{
    int64_t group_starts[MOST_DEPTH];
    int64_t size = 0;
    int64_t item_start = 0; /* of what a repetition would repeat */
    size_t depth = 0;
    for (const char *next = text; *next; next++, size++) {
        if (*next == '\\' && next[1] >= '1' && next[1] <= '9')
            return error_set(error, "a regular expression cannot refer back to a group");
        if (*next == '(' && depth == MOST_DEPTH)
            return error_set(error, "a regular expression nests at most %d deep", MOST_DEPTH);
        if (*next == '(') {
            group_starts[depth++] = size;
        } else if (*next == ')' && depth) {
            item_start = group_starts[--depth];
        } else if (*next == '+' || *next == '{') {
            size += (size - item_start) * (*next == '+' ? 1 : copies_for(next) - 1);
            next = *next == '{' && strchr(next, '}') ? strchr(next, '}') : next;
        } else if (*next != '*' && *next != '?') {
            item_start = size;
            next = *next == '[' ? end_of_brackets(next) : next + (*next == '\\' && next[1]);
        }
        if (size >= MOST_SIZE)
            return error_set(error,
                             "a regular expression has at most %d characters, with its "
                             "repetitions written out",
                             MOST_SIZE);
    }
    return true;
}

bool pattern_compile(regex_t *pattern, const char *text, struct error *error)
{
    if (!check_limits(text, error))
        return false;
    int code = regcomp(pattern, text, REG_EXTENDED);
    if (!code)
        return true;
    char reason[128];
    regerror(code, pattern, reason, sizeof reason);
    return error_set(error, "'%s' is no regular expression: %s", text, reason);
}
