/* _exit and exec skip the destructors, and are clean ends all the same. */
#include "adapt/libc/next.h"
#include "adapt/process/lineage.h"
#include "record/process.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void mark_exit(void)
{
    lineage_exiting();
    spr_mark_ending(ENDING_EXIT);
}

INTERPOSE(void, _exit, (int status))
{
    mark_exit();
    for (;;)
        syscall(SYS_exit_group, status);
}

INTERPOSE(void, _Exit, (int status))
{
    _exit(status);
}

__attribute__((constructor)) static void watch_quick_exit(void)
{
    at_quick_exit(mark_exit);
}

static void before_exec(void)
{
    lineage_before_exec();
    spr_mark_ending(ENDING_EXEC);
}

static int after_failed_exec(int result)
{
    lineage_after_failed_exec();
    spr_mark_ending(ENDING_NONE);
    return result;
}

INTERPOSE(int, execve, (const char *path, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(LIBC(execve)(path, argv, envp));
}

INTERPOSE(int, execvpe, (const char *file, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(LIBC(execvpe)(file, argv, envp));
}

INTERPOSE(int, fexecve, (int fd, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(LIBC(fexecve)(fd, argv, envp));
}

INTERPOSE(int, execveat,
          (int fd, const char *path, char *const argv[], char *const envp[], int flags))
{
    before_exec();
    return after_failed_exec(LIBC(execveat)(fd, path, argv, envp, flags));
}

INTERPOSE(int, execv, (const char *path, char *const argv[]))
{
    return execve(path, argv, environ);
}

INTERPOSE(int, execvp, (const char *file, char *const argv[]))
{
    return execvpe(file, argv, environ);
}

static int exec_list(__typeof__(execve) *exec, const char *path, const char *first, va_list rest,
                     bool environment_follows)
{
    size_t count = 1;
    va_list counted;
    va_copy(counted, rest);
    for (const char *word = first; word; word = va_arg(counted, const char *))
        count++;
    va_end(counted);

    char *words[count];
    words[0] = (char *)first;
    for (size_t i = 1; i < count; i++)
        words[i] = va_arg(rest, char *);
    return exec(path, words, environment_follows ? va_arg(rest, char *const *) : environ);
}

#define EXEC_LIST(name, exec, environment_follows)                                                 \
    INTERPOSE(int, name, (const char *path, const char *arg, ...))                                 \
    {                                                                                              \
        va_list rest;                                                                              \
        va_start(rest, arg);                                                                       \
        int result = exec_list(exec, path, arg, rest, environment_follows);                        \
        va_end(rest);                                                                              \
        return result;                                                                             \
    }

EXEC_LIST(execl, execve, false)
EXEC_LIST(execle, execve, true)
EXEC_LIST(execlp, execvpe, false)
