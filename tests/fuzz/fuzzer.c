/* libFuzzer's entry points. FUZZ_TARGET names the target. */
#include "fuzz.h"

#include "base/numbers.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    fuzz_target *run;
} targets[] = {
    {"chrome", fuzz_chrome},
    {"tfprof_json", fuzz_tfprof_json},
    {"legacy_tfp", fuzz_legacy_tfp},
    {"tfpx", fuzz_tfpx},
    {"tgp", fuzz_tgp},
    {"query", fuzz_query},
    {"routes", fuzz_routes},
    {"recording", fuzz_recording},
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static fuzz_target *target_named(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].run;
    fputs("FUZZ_TARGET names no target; use scripts/fuzz\n", stderr);
    _Exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static fuzz_target *target;
    if (!target) {
        target = target_named(getenv("FUZZ_TARGET"));
        setenv("STRANDPROF_CACHE_GB", "0", 1);
    }
    target((const char *)bytes, length);
    return 0;
}
