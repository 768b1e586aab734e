/* A failure on its way up to the command line, which alone prints it. A function that can fail
 * returns false and fills in the error; its callers may put their own context in front. */
#pragma once

#include <stdbool.h>

struct error {
    char message[4608]; /* room for a path and a sentence */
};

/* All three return false, so that `return error_set(...)` reports a failure. */
__attribute__((format(printf, 2, 3))) bool error_set(struct error *error, const char *format, ...);
/* Appends a colon and the text of errno. */
__attribute__((format(printf, 2, 3))) bool error_from_errno(struct error *error, const char *format,
                                                            ...);
/* Puts the text and a colon in front of the message. */
__attribute__((format(printf, 2, 3))) bool error_add_context(struct error *error,
                                                             const char *format, ...);
