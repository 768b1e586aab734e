#include "load/import/tfprof/task_types.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

/* Number 0 is a placeholder, which never runs. From 3.9, a module is not observed either. */
static const struct numbering numberings[] = {
    {"3.0", 300, {NULL, "cudaflow", "static", "subflow", "condition", "module", "async"}},
    {"3.1 to 3.2",
     302,
     {NULL, "cudaflow", "syclflow", "static", "subflow", "condition", "module", "async"}},
    {"3.3 to 3.4",
     304,
     {NULL, "cudaflow", "syclflow", "static", "subflow", "condition", "multi_condition", "module",
      "async", "runtime"}},
    {"3.5",
     305,
     {NULL, "cudaflow", "syclflow", "static", "subflow", "condition", "module", "async",
      "runtime"}},
    {"3.6 to 3.8", 308, {NULL, "static", "subflow", "condition", "module", "async"}},
    {"3.9 to 4.0", 400, {NULL, "static", "runtime", "subflow", "condition", NULL, "async"}},
};

const struct numbering *numbering_of_version(const char *version, struct error *error)
{
    char *end;
    unsigned long major = strtoul(version + (*version == 'v'), &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, &end, 10) : 100;
    if ((major == 3 || major == 4) && minor < 100 && (!*end || *end == '.'))
        for (size_t i = 0; i < COUNT_OF(numberings); i++)
            if (major * 100 + minor <= numberings[i].last_version)
                return &numberings[i];
    error_set(error,
              "Taskflow 3.0 to 4.0 wrote files of this kind, so --taskflow-version cannot "
              "be '%s'",
              version);
    return NULL;
}

bool numbering_fits(const struct numbering *numbering, uint32_t seen)
{
    for (unsigned number = 0; number < TASK_TYPE_LIMIT; number++)
        if (seen >> number & 1 && !numbering->names[number])
            return false;
    return true;
}

static bool finds_static_tasks(const struct numbering *numbering, uint32_t seen)
{
    for (unsigned number = 0; number < TASK_TYPE_LIMIT; number++)
        if (seen >> number & 1 && strcmp(numbering->names[number], "static") == 0)
            return true;
    return false;
}

/* Nearly every program has static tasks. Between equals, the newest wins. */
const struct numbering *likeliest_numbering(uint32_t seen)
{
    const struct numbering *best = NULL;
    for (const struct numbering *each = numberings; each != numberings + COUNT_OF(numberings);
         each++)
        if (numbering_fits(each, seen) &&
            (!best || finds_static_tasks(each, seen) >= finds_static_tasks(best, seen)))
            best = each;
    return best;
}

bool type_is_certain(uint32_t seen, unsigned number)
{
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(numberings); i++) {
        if (!numbering_fits(&numberings[i], seen))
            continue;
        if (name && strcmp(name, numberings[i].names[number]) != 0)
            return false;
        name = numberings[i].names[number];
    }
    return name;
}
