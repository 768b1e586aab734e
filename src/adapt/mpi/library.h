/* The MPI library that the program started: which it is, and the local questions that we ask it.
 * We never make it communicate, since other ranks may be running unrecorded. */
#pragma once

#include "adapt/interpose.h"
#include "adapt/mpi/abi/abi.h"

// clang-format off
#define QUERIES(X)                                                                                 \
    X(Init) X(Initialized) X(Query_thread) X(Test_cancelled) X(Comm_get_parent) X(Comm_rank)       \
    X(Comm_size) X(Comm_test_inter) X(Comm_remote_size) X(Comm_group) X(Comm_remote_group)         \
    X(Group_translate_ranks) X(Group_free) X(Topo_test) X(Cartdim_get) X(Cart_shift)               \
    X(Graph_neighbors_count) X(Graph_neighbors) X(Dist_graph_neighbors_count)                      \
    X(Dist_graph_neighbors)
// clang-format on

enum query {
#define QUERY_CODE(name) QUERY_##name,
    QUERIES(QUERY_CODE)
#undef QUERY_CODE
    QUERY_COUNT
};

enum {
    MOST_ARGUMENTS = 13
};

struct mpi_library {
    struct mpi_abi abi;
    void *const *queries; /* NULL until the library is known */
    bool is_threaded;
};

extern __attribute__((visibility("hidden"))) struct mpi_library mpi;

/* Returns false, and tells the user if it is a real one, for an MPI whose values we cannot read. */
bool library_identify(const void *caller);

/* Under the calling conventions of x86-64 and Arm, words beyond a function's own do no harm. */
SPR_INLINE int call_with_words(void *function, const word *a)
{
    return ((int (*)(word, word, word, word, word, word, word, word, word, word, word, word,
                     word))function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9],
                                     a[10], a[11], a[12]);
}

#define ASK(name, ...)                                                                             \
    call_with_words(mpi.queries[QUERY_##name], (word[MOST_ARGUMENTS]){__VA_ARGS__})

/* The upper half of a word that holds an int is undefined. */
SPR_INLINE word handle_of(word argument)
{
    return mpi.abi.handle_bytes == sizeof(int) ? (word)(unsigned)argument : argument;
}

SPR_INLINE word handle_at(word array, size_t index)
{
    return mpi.abi.handle_bytes == sizeof(int) ? (word)((const unsigned *)array)[index]
                                               : ((const word *)array)[index];
}

SPR_INLINE int int_at(word address)
{
    return *(const int *)address;
}
