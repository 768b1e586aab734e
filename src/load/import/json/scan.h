/* Finds where a JSON value ends, for a parser that needs all of it at once. It notices a lost quote
 * or bracket close to where that happened, since the value would otherwise swallow the rest. */
#pragma once

#include "load/import/input.h"
#include "load/import/json/parser.h"

/* Zero-filled at the value's start. */
struct json_scan {
    size_t length; /* so far, from the input's `next` */
    bool is_done;
    bool is_in_string, is_escaped;
    char previous; /* the last character outside strings that is not white space */
    int depth;
    char closers[JSON_MAX_DEPTH];
};

/* Goes on until the value ends, or the input's view does. Returns false after damage. */
bool json_scan_view(struct input *input, struct json_scan *scan);
