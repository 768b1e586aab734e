/* Taskflow has numbered its task types in six ways, and a legacy .tfp does not say in which. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    TASK_TYPE_LIMIT = 11
};

struct numbering {
    const char *versions;
    unsigned last_version;              /* 100 * major + minor */
    const char *names[TASK_TYPE_LIMIT]; /* NULL for a number that is never recorded */
};

/* From a version such as 3.7 or v3.10.0. Returns NULL on failure. */
const struct numbering *numbering_of_version(const char *version, struct error *error);

/* `seen` has a bit for each number in a file. */
bool numbering_fits(const struct numbering *numbering, uint32_t seen);
/* Returns NULL if none fits. */
const struct numbering *likeliest_numbering(uint32_t seen);
/* Whether every numbering that fits gives the number the same name. */
bool type_is_certain(uint32_t seen, unsigned number);
