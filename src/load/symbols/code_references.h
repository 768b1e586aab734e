/* Finds the code that takes a function's address. Where there are no symbols for outlined
 * functions, that is the only trace of whose they are. */
#pragma once

#include <libelf.h>

/* The address of the nearest such instruction, or 0. Knows x86-64 and aarch64 code. */
uint64_t code_reference_to(Elf *elf, uint64_t target);
