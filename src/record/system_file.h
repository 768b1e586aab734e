/* File access that is safe inside someone else's program. It goes straight to the kernel, because
 * libc's wrappers are cancellation points, and other preloaded libraries may replace them.
 *
 * Another thread of the program may close every descriptor, and open a file of its own under the
 * number that was ours. So each call here first makes sure that the descriptor still is. */
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Our descriptors are known by these flags, which do nothing to a regular file. */
#define SYSTEM_FILE_MARK (O_ASYNC | O_NOFOLLOW)

/* Call it first. qemu-user makes up some files in /proc and drops their flags, and every descriptor
 * is then taken on trust. */
void system_file_start(void);

/* Returns a descriptor above the standard three, or -1. A new file is for its owner alone. */
int system_file_open(const char *path, int flags);
/* Leaves EBADF in errno if it is not. */
bool system_file_is_ours(int descriptor);
void system_file_close(int descriptor);
long system_file_read_some(int descriptor, void *bytes, size_t capacity);
bool system_file_write(int descriptor, const void *bytes, size_t length, uint64_t offset);

/* Reads the start of a small file as a string, which is empty if that fails. */
void system_file_read(const char *path, char *text, size_t capacity);
/* The number after that many spaces in the text, or 0. */
uint64_t system_file_field(const char *text, unsigned spaces);
