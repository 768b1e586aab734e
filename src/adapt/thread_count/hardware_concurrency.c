/* C++ thread pools, Taskflow's among them, size themselves by std::thread::hardware_concurrency(),
 * which takes no notice of the affinity mask. Under `run --threads` it returns the count asked. */
#include "format/layout.h"
#include "record/thread.h"

#include <stdlib.h>
#include <unistd.h>

SPR_EXPORT unsigned gnu_hardware_concurrency(void) __asm__("_ZNSt6thread20hardware_concurrencyEv");
SPR_EXPORT unsigned
llvm_hardware_concurrency(void) __asm__("_ZNSt3__16thread20hardware_concurrencyEv")
    __attribute__((alias("_ZNSt6thread20hardware_concurrencyEv")));

unsigned gnu_hardware_concurrency(void)
{
    const char *asked = secure_getenv(ENV_THREADS);
    long count = asked ? strtol(asked, NULL, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 0;
}
