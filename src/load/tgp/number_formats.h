/* The ways in which a spreadsheet writes a whole number without losing any of it. */
#pragma once

#include <stdbool.h>

enum {
    PLAIN_NUMBER_BYTES = 48
};

/* Rewrites digits in groups of three, or an exponent under which every digit is still there, as
 * plain digits with perhaps a point. Returns false for any other text, and for a doubtful one. */
bool number_without_format(const char *text, char decimal_mark, char plain[PLAIN_NUMBER_BYTES]);
