/* Numbers as people read them. Results are values, so several can stand in one printf:
 * printf("%s", duration_text(ns).text). */
#pragma once

#include <stdint.h>

struct short_text {
    char text[40];
};

struct short_text duration_text(int64_t ns);     /* 372 ms, 1.89 s */
struct short_text count_text(int64_t count);     /* 84,707 */
struct short_text ratio_text(double value);      /* 9.2, 47, 1,250 */
struct short_text percent_text(double fraction); /* 81%, 0.4% */

/* "s" unless the count is 1. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
