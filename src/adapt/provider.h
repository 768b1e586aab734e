/* Finds the library that a call would have gone to without us. It may have arrived late, by dlopen,
 * and out of the global scope; and a Python process may hold several copies of it, each of which
 * must get the calls of the modules that were linked with it. */
#pragma once

#include "record/thread.h"

enum {
    PROVIDER_MAX_FUNCTIONS = 160,
    PROVIDER_MAX_COPIES = 16,
    PROVIDER_MAX_CALLERS = 256
};

struct address_range {
    uintptr_t begin, end;
};

static inline bool range_holds(struct address_range range, const void *address)
{
    return (uintptr_t)address - range.begin < range.end - range.begin;
}

struct provider {
    struct address_range library;
    void *functions[PROVIDER_MAX_FUNCTIONS]; /* NULL for those that it lacks */
};

struct provider_caller {
    struct address_range module;
    uint32_t generation;
    _Atomic(const struct provider *) provider;
};

/* One static object for each interface. Set the first two fields. */
struct interface {
    const char *const *names;
    size_t name_count;
    _Atomic(const struct provider *) global;
    _Atomic uint32_t provider_count, caller_count;
    struct provider providers[PROVIDER_MAX_COPIES];
    struct provider_caller callers[PROVIDER_MAX_CALLERS];
};

/* A symbol outside the global scope: in the caller's own if it is there. NULL if there is none. */
void *provider_find_local(const char *name, const void *caller);

const struct provider *provider_search(struct interface *interface, size_t function,
                                       const void *caller);

/* `caller` is any code address in the calling module. Never NULL; if no loaded library has the
 * function, its entry is NULL, as an unresolved weak symbol would be. */
SPR_INLINE const struct provider *provider_of(struct interface *interface, size_t function,
                                              const void *caller)
{
    const struct provider *global = atomic_load_explicit(&interface->global, memory_order_acquire);
    return SPR_UNLIKELY(!global || !global->functions[function])
               ? provider_search(interface, function, caller)
               : global;
}

bool is_adapters_code(const void *address);

/* A tail call hides its caller. Code that we call from a runtime says here whose it is. */
extern SPR_THREAD_LOCAL const void *provider_running_code;
