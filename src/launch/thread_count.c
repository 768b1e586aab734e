#include "launch/thread_count.h"

#include "base/numbers.h"
#include "format/layout.h"

#include <stdio.h>

static char *with_count(const char *word, const char *count)
{
    static const char mark[] = "{threads}";
    char *result = memory_copy_text(word);
    for (const char *at; count && (at = strstr(result, mark));) {
        char *next =
            memory_printf("%.*s%s%s", (int)(at - result), result, count, at + strlen(mark));
        free(result);
        result = next;
    }
    return result;
}

char **thread_count_ask(uint32_t count, char *const *command, struct environment *environment,
                        struct cpu_mask *cpus)
{
    /* oneTBB and the JVM have no such variable, and go by the affinity mask. */
    static const char *const variables[] = {ENV_THREADS, "OMP_NUM_THREADS", "RAYON_NUM_THREADS"};
    char digits[12];
    snprintf(digits, sizeof digits, "%u", count);
    if (count) {
        for (size_t i = 0; i < COUNT_OF(variables); i++)
            environment_set(environment, variables[i], digits);
        *cpus = processors_choose("", cpus, count);
    }

    size_t length = 0;
    while (command[length])
        length++;
    char **words = memory_zeroed(length + 1, sizeof *words);
    for (size_t i = 0; i < length; i++)
        words[i] = with_count(command[i], count ? digits : NULL);
    return words;
}

void thread_count_free(char **command)
{
    for (char **word = command; *word; word++)
        free(*word);
    free(command);
}
