/* Standing in for another library's functions. */
#pragma once

#include "record/thread.h"

#include <dlfcn.h>

/* Declares and starts the definition of a function that takes the place of a library's. */
#define INTERPOSE(result, name, parameters)                                                        \
    SPR_EXPORT result name parameters;                                                             \
    result name parameters

/* The definition that the program would have had. For libraries that are there from the start,
 * such as libc; adapt/provider.h is for the rest. */
#define NEXT(name)                                                                                 \
    __extension__({                                                                                \
        static _Atomic(void *) cached_;                                                            \
        void *next_ = atomic_load_explicit(&cached_, memory_order_relaxed);                        \
        if (SPR_UNLIKELY(!next_))                                                                  \
            cached_ = next_ = dlsym(RTLD_NEXT, #name);                                             \
        (__typeof__(&(name)))next_;                                                                \
    })

#define CALLER __builtin_return_address(0)

/* For macros that take a list of parameters or arguments as one. */
#define UNPARENTHESISE(...) __VA_ARGS__
