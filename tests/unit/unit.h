/* cmocka, after the headers that it expects. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* The next number below `limit` of a sequence that the seed decides. */
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* Removes a directory with all that it holds. Returns 0 on success. */
int remove_tree(const char *path);
