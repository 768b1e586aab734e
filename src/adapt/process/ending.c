/* _exit and exec skip the destructors, and are clean ends all the same. */
#include "adapt/interpose.h"
#include "record/process.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

INTERPOSE(void, _exit, (int status))
{
    spr_mark_ending(ENDING_EXIT);
    for (;;)
        syscall(SYS_exit_group, status);
}

INTERPOSE(void, _Exit, (int status))
{
    _exit(status);
}

/* Found at load, because dlsym is not safe between fork and exec. */
static __typeof__(execve) *next_execve;
static __typeof__(execvpe) *next_execvpe;
static __typeof__(fexecve) *next_fexecve;

static void mark_exit(void)
{
    spr_mark_ending(ENDING_EXIT);
}

__attribute__((constructor)) static void find_exec_functions(void)
{
    next_execve = NEXT(execve);
    next_execvpe = NEXT(execvpe);
    next_fexecve = NEXT(fexecve);
}

__attribute__((constructor)) static void watch_quick_exit(void)
{
    at_quick_exit(mark_exit);
}

static void before_exec(void)
{
    if (!next_execve)
        find_exec_functions();
    spr_mark_ending(ENDING_EXEC);
}

static int after_failed_exec(int result)
{
    spr_mark_ending(ENDING_NONE);
    return result;
}

INTERPOSE(int, execve, (const char *path, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(next_execve(path, argv, envp));
}

INTERPOSE(int, execvpe, (const char *file, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(next_execvpe(file, argv, envp));
}

INTERPOSE(int, fexecve, (int fd, char *const argv[], char *const envp[]))
{
    before_exec();
    return after_failed_exec(next_fexecve(fd, argv, envp));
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
