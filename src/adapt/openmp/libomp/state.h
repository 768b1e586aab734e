/* The front end for LLVM's and Intel's runtime. OMPT tells when regions and tasks run. What it does
 * not tell (where creation ends, a true if(0), a loop's pieces) comes from standing in for the
 * calls that the compiled code makes. */
#pragma once

#include "adapt/openmp/constructs.h"

/* Says whose code the next region on this thread runs: OMPT's return address is lost in a tail
 * call, and has the wrong line under gcc. */
void libomp_expect_region(const void *outlined);
