/* Stands in for an MPI function under both its names. The Fortran bindings call one or the other,
 * so they need no wrappers of their own. */
#pragma once

#include "adapt/mpi/call.h"

#define WORDS_1(type) type a1
#define WORDS_2(type) WORDS_1(type), type a2
#define WORDS_3(type) WORDS_2(type), type a3
#define WORDS_4(type) WORDS_3(type), type a4
#define WORDS_5(type) WORDS_4(type), type a5
#define WORDS_6(type) WORDS_5(type), type a6
#define WORDS_7(type) WORDS_6(type), type a7
#define WORDS_8(type) WORDS_7(type), type a8
#define WORDS_9(type) WORDS_8(type), type a9
#define WORDS_10(type) WORDS_9(type), type a10
#define WORDS_11(type) WORDS_10(type), type a11
#define WORDS_12(type) WORDS_11(type), type a12
#define WORDS_13(type) WORDS_12(type), type a13

#define ENTRY_POINT(symbol, function, arity, by_profiling_name)                                    \
    INTERPOSE(int, symbol, (WORDS_##arity(word)))                                                  \
    {                                                                                              \
        return call_intercept(&function, by_profiling_name,                                        \
                              (word[MOST_ARGUMENTS]){WORDS_##arity()}, CALL_ORIGIN.caller,         \
                              CALL_ORIGIN.stack);                                                  \
    }

/* After the handler come the flags, and any other fields of struct mpi_function. */
#define WRAP(name, arity, its_handler, ...)                                                        \
    static struct mpi_function function_##name = {.profiling_name = "PMPI_" #name,                 \
                                                  .handler = its_handler,                          \
                                                  .last = arity - 1,                               \
                                                  .flags = __VA_ARGS__};                           \
    ENTRY_POINT(MPI_##name, function_##name, arity, false)                                         \
    ENTRY_POINT(PMPI_##name, function_##name, arity, true)

/* With its twin for large counts. */
#define WRAP_COUNTED(name, arity, its_handler, ...)                                                \
    WRAP(name, arity, its_handler, __VA_ARGS__)                                                    \
    WRAP(name##_c, arity, its_handler, LARGE | __VA_ARGS__)
