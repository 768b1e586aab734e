/* Names the runtimes that cannot be recorded, so that their programs do not pass for serial. */
#include "base/numbers.h"
#include "record/process.h"

#include <link.h>

#define UNSUPPORTED(library, whose)                                                                \
    {                                                                                              \
        "/" library, "The program uses " whose " OpenMP runtime (" library                         \
                     "), which is unsupported: its tasks were not recorded."                       \
    }

static int check_library(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size, (void)unused;
    static const struct {
        const char *file_prefix, *caveat;
    } runtimes[] = {
        UNSUPPORTED("libnvomp", "NVIDIA's"),
        UNSUPPORTED("libpgmp", "PGI's"),
        UNSUPPORTED("libcraymp", "Cray's"),
        UNSUPPORTED("libxlsmp", "IBM's"),
        UNSUPPORTED("libxlomp", "IBM's"),
        UNSUPPORTED("libfjomp", "Fujitsu's"),
        UNSUPPORTED("libmtsk", "Oracle's"),
        {"/libtbb.so.2", "The program uses TBB 2020 or older (libtbb.so.2), which is unsupported: "
                         "its tasks were not recorded."},
    };
    for (size_t i = 0; i < COUNT_OF(runtimes); i++)
        if (strstr(info->dlpi_name, runtimes[i].file_prefix))
            spr_note(RECORDED_CAVEAT, runtimes[i].caveat);
    return 0;
}

__attribute__((constructor)) static void check_libraries(void)
{
    dl_iterate_phdr(check_library, NULL);
}
