/* Other tools' traces. A target passes over what is another reader's, to spend its time on its own.
 */
#include "fuzz.h"

#include "load/import/import.h"

static void fuzz_importer(const struct importer *importer, const char *bytes, size_t length)
{
    char *ended = memory_zeroed(length + 1, 1);
    memcpy(ended, bytes, length);
    bool may_be_packed = importer == &chrome_importer && (*ended == '\x1f' || *ended == '\x28');
    if (may_be_packed || importer->recognises(ended, length)) {
        write_file("trace", bytes, length);
        run_any_verb("trace", length);
    }
    free(ended);
}

void fuzz_chrome(const char *bytes, size_t length)
{
    fuzz_importer(&chrome_importer, bytes, length);
}

void fuzz_tfprof_json(const char *bytes, size_t length)
{
    fuzz_importer(&tfprof_json_importer, bytes, length);
}

void fuzz_legacy_tfp(const char *bytes, size_t length)
{
    fuzz_importer(&legacy_tfp_importer, bytes, length);
}

void fuzz_tfpx(const char *bytes, size_t length)
{
    fuzz_importer(&tfpx_importer, bytes, length);
}
