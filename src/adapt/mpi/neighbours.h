/* Whom a rank receives from in a neighbourhood collective. */
#pragma once

#include "adapt/mpi/library.h"

struct neighbours {
    int *ranks; /* to free; in the order of the call's counts, and negative for none */
    uint32_t count;
};

struct neighbours neighbours_of(word communicator, int rank);
