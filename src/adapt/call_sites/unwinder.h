/* The unwinder that the program's C++ library was linked with, since the adapters link libc alone.
 */
#pragma once

#include <stdbool.h>

/* `stack` is the frame's stack pointer at its call. Returns whether to go on. */
typedef bool frame_visitor(const void *return_address, const char *stack, void *argument);

bool unwinder_is_loaded(void);
/* Visits the calling thread's frames, innermost first; none if no unwinder is loaded. */
void unwinder_walk(frame_visitor *visit, void *argument);
