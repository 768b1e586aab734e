/* Starting a child process. */
#include "adapt/libc/next.h"
#include "adapt/process/lineage.h"

#define FORK(name, parameters, arguments)                                                          \
    INTERPOSE(pid_t, name, parameters)                                                             \
    {                                                                                              \
        struct paused_call call;                                                                   \
        paused_call_begin(&call, recorded_thread(), CALLER, &spawn_site, PAUSE_RUNTIME);           \
        pid_t child = LIBC(name) arguments;                                                        \
        if (child == 0)                                                                            \
            lineage_forked();                                                                      \
        lineage_spawned(child);                                                                    \
        paused_call_end(&call);                                                                    \
        return child;                                                                              \
    }

FORK(fork, (void), ())
FORK(forkpty, (int *amaster, char *name, const struct termios *termp, const struct winsize *winp),
     (amaster, name, termp, winp))

#define SPAWN(name)                                                                                \
    INTERPOSE(int, name,                                                                           \
              (pid_t * pid, const char *path, const posix_spawn_file_actions_t *actions,           \
               const posix_spawnattr_t *attributes, char *const argv[], char *const envp[]))       \
    {                                                                                              \
        struct paused_call call;                                                                   \
        paused_call_begin(&call, recorded_thread(), CALLER, &spawn_site, PAUSE_RUNTIME);           \
        pid_t unwanted;                                                                            \
        pid = pid ? pid : &unwanted;                                                               \
        int result = LIBC(name)(pid, path, actions, attributes, argv, envp);                       \
        if (result == 0)                                                                           \
            lineage_spawned(*pid);                                                                 \
        paused_call_end(&call);                                                                    \
        return result;                                                                             \
    }

SPAWN(posix_spawn)
SPAWN(posix_spawnp)
