#include "record/system_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int system_file_open(const char *path, int flags)
{
    int descriptor = (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    /* A program that closed its standard output may still print to it. */
    int moved = (int)syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    system_file_close(descriptor);
    return moved;
}

void system_file_close(int descriptor)
{
    int saved_errno = errno;
    syscall(SYS_close, descriptor);
    errno = saved_errno;
}

bool system_file_write(int descriptor, const void *bytes, size_t length, uint64_t offset)
{
    for (size_t done = 0; done < length;) {
        long written = syscall(SYS_pwrite64, descriptor, (const char *)bytes + done, length - done,
                               offset + done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

void system_file_read(const char *path, char *text, size_t capacity)
{
    long length = 0;
    int descriptor = system_file_open(path, O_RDONLY);
    if (descriptor >= 0) {
        length = syscall(SYS_read, descriptor, text, capacity - 1);
        system_file_close(descriptor);
    }
    text[length > 0 ? length : 0] = '\0';
}

uint64_t system_file_field(const char *text, unsigned spaces)
{
    for (; text && spaces; spaces--) {
        text = strchr(text, ' ');
        text = text ? text + 1 : NULL;
    }
    return text ? strtoull(text, NULL, 10) : 0;
}
