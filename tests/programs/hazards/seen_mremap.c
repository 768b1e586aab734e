/* ThreadSanitizer does not see mremap, and takes the new pages' earlier users for racing ones. This
 * grows an anonymous mapping with calls that it does see. */
#include <string.h>
#include <sys/mman.h>

void *mremap(void *addr, size_t old_len, size_t new_len, int flags, ...)
{
    (void)flags;
    void *grown = mmap(NULL, new_len, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (grown != MAP_FAILED) {
        memcpy(grown, addr, old_len);
        munmap(addr, old_len);
    }
    return grown;
}
