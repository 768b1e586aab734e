#include "adapt/libc/next.h"

#include <errno.h>

_Atomic(void *) libc_functions[LIBC_FUNCTION_COUNT];

static void *current_version(const char *name)
{
    void *function = dlsym(RTLD_NEXT, name);
#if defined(__x86_64__)
    /* Before glibc 2.36, that finds the condition variables of 2002, which have another layout. */
    if (strncmp(name, "pthread_cond_", strlen("pthread_cond_")) == 0 && !strstr(name, "clock") &&
        function == dlvsym(RTLD_NEXT, name, "GLIBC_2.2.5"))
        function = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
#endif
    return function;
}

void *libc_look_up(enum libc_function wanted)
{
    static const char *const names[] = {
#define LIBC_NAME(name) #name,
        LIBC_FUNCTIONS(LIBC_NAME)
#undef LIBC_NAME
    };
    int saved_errno = errno;
    for (size_t i = 0; i < LIBC_FUNCTION_COUNT; i++)
        if (!libc_functions[i])
            libc_functions[i] = current_version(names[i]);
    errno = saved_errno;
    return libc_functions[wanted];
}

__attribute__((constructor)) static void look_up_at_load(void)
{
    libc_look_up(0);
}
