/* Lines for `shell`, and so conditions, derived dimensions, times and every other option. */
#include "fuzz.h"

#include "cli/verb.h"

#include <string.h>

/* The others can write a file, read a second one, or listen on a port. */
static bool only_answers(const char *verb)
{
    static const char *const verbs[] = {"by",     "events", "summary",  "parallelism", "path",
                                        "whatif", "scale",  "overhead", "report",      NULL};
    const char *const *each = verbs;
    while (*each && strcmp(*each, verb) != 0)
        each++;
    return *each;
}

static bool stays_in_bounds(const char *bytes, size_t length)
{
    bool stays = !memchr(bytes, '/', length);
    verb_vector verbs = verbs_all();
    VECTOR_EACH(verb, &verbs)
        if (memmem(bytes, length, (*verb)->name, strlen((*verb)->name)))
            stays = stays && only_answers((*verb)->name);
    vector_free(&verbs);
    return stays;
}

void fuzz_query(const char *bytes, size_t length)
{
    if (!stays_in_bounds(bytes, length))
        return;
    write_file("lines", bytes, length);
    if (!freopen("lines", "r", stdin))
        abort();
    run_verb("shell pipeline.json");
}
