#include "adapt/tbb/objects.h"

#include "record/process.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

const char *object_class(const void *methods)
{
    const char *const *type_info = ((const char *const *const *)methods)[-1];
    return type_info ? type_info[1] : NULL;
}

bool object_peek(const void *address, void *copy, size_t bytes)
{
    memset(copy, 0, bytes);
    if (spr_has_withdrawn())
        return false;
    int saved_errno = errno;
    bool allowed = process_vm_readv(getpid(), &(struct iovec){copy, bytes}, 1,
                                    &(struct iovec){(void *)address, bytes}, 1, 0) >= 0 ||
                   errno == EFAULT;
    errno = saved_errno;
    return allowed;
}
