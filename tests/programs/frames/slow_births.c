/* A library that makes the creation of a thread sleep, as the kernel does while others map memory.
 */
#include "virtual_clock.h"

#include <dlfcn.h>
#include <pthread.h>

int pthread_create(pthread_t *newthread, const pthread_attr_t *attr, void *(*start_routine)(void *),
                   void *arg)
{
    doze(1);
    __typeof__(&pthread_create) next = dlsym(RTLD_NEXT, "pthread_create");
    return next(newthread, attr, start_routine, arg);
}
