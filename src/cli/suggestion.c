#include "cli/suggestion.h"

#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_WORD = 32
};

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_WORD);
    size_t columns = strnlen(b, LONGEST_WORD);
    int64_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            edits[i][j] = (int64_t)(i + j);
            if (!i || !j)
                continue;
            int changed = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            edits[i][j] = min_i64(min_i64(edits[i - 1][j], edits[i][j - 1]) + 1,
                                  edits[i - 1][j - 1] + changed);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = min_i64(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return (size_t)edits[rows][columns];
}

struct suggestion suggestion_for(const char *typed)
{
    return (struct suggestion){.typed = typed, .distance = strlen(typed) > 4 ? 3 : 2};
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate)
{
    size_t length = strlen(suggestion->typed);
    size_t distance = length >= 3 && strncmp(suggestion->typed, candidate, length) == 0
                          ? 1
                          : edit_distance(suggestion->typed, candidate);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->best = candidate;
    }
}
