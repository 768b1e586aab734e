#include "record/system_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool are_marks_lost;

void system_file_start(void)
{
    int descriptor = system_file_open("/proc/self/stat", O_RDONLY);
    are_marks_lost = descriptor >= 0 && !system_file_is_ours(descriptor);
    system_file_close(descriptor);
}

int system_file_open(const char *path, int flags)
{
    int descriptor =
        (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC | SYSTEM_FILE_MARK, 0600);
    /* The program's umask may leave us no right to open the file again. */
    if (descriptor >= 0 && flags & O_EXCL)
        syscall(SYS_fchmod, descriptor, 0600);
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    /* A program that closed its standard output may still print to it. */
    int moved = (int)syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    system_file_close(descriptor);
    return moved;
}

bool system_file_is_ours(int descriptor)
{
    long flags = syscall(SYS_fcntl, descriptor, F_GETFL);
    if (flags >= 0 && (are_marks_lost || (flags & SYSTEM_FILE_MARK) == SYSTEM_FILE_MARK))
        return true;
    errno = EBADF;
    return false;
}

void system_file_close(int descriptor)
{
    int saved_errno = errno;
    if (system_file_is_ours(descriptor))
        syscall(SYS_close, descriptor);
    errno = saved_errno;
}

long system_file_read_some(int descriptor, void *bytes, size_t capacity)
{
    return system_file_is_ours(descriptor) ? syscall(SYS_read, descriptor, bytes, capacity) : -1;
}

bool system_file_write(int descriptor, const void *bytes, size_t length, uint64_t offset)
{
    for (size_t done = 0; done < length;) {
        if (!system_file_is_ours(descriptor))
            return false;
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
        length = system_file_read_some(descriptor, text, capacity - 1);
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
