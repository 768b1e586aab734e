/* tgp's four tables, with a form feed between them. */
#include "fuzz.h"

#include "base/numbers.h"

#include <string.h>

void fuzz_tgp(const char *bytes, size_t length)
{
    static const char *const files[] = {"tasks.csv", "cs.csv", "cpu.csv", "gc.csv"};
    static const char *const verbs[] = {
        "granularity diagnose -t tasks.csv -c cs.csv -p cpu.csv",
        "granularity fine -t tasks.csv -c cs.csv",
        "granularity coarse -t tasks.csv -c cs.csv -p cpu.csv -g 1",
        "granularity aggregate -t tasks.csv",
        "granularity gc-filter -c cs.csv -p cpu.csv -g gc.csv",
    };
    const char *end = bytes + length;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *cut = memchr(bytes, '\f', (size_t)(end - bytes));
        write_file(files[i], bytes, (size_t)((cut ? cut : end) - bytes));
        bytes = cut ? cut + 1 : end;
    }
    run_verb(verbs[length % COUNT_OF(verbs)]);
}
