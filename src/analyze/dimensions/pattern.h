/* The user's regular expressions, short of those that would exhaust libc's stack or memory. */
#pragma once

#include "base/error.h"

#include <regex.h>

/* An extended regular expression. Release it with regfree(), if this succeeds. */
bool pattern_compile(regex_t *pattern, const char *text, struct error *error);
