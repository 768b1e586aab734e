/* The dimensions of a trace, by name: the user's, the built-in ones, and derived ones. Each is
 * worked out when it is first asked for. A user's dimension hides a built-in one of the same name,
 * which "@name" still reaches. */
#pragma once

#include "analyze/dimensions/values.h"
#include "base/error.h"

struct catalog_entry {
    char *name;
    struct values *values;
};

/* Set the first two, and leave the rest zero. */
struct catalog {
    const struct trace *trace;
    const int64_t *critical; /* each slice's own part of the critical path; NULL if unknown */
    VECTOR(struct catalog_entry) entries;
};

void catalog_free(struct catalog *catalog);

/* Lasts until the catalog is freed. The error for an unknown name lists those that exist. */
const struct values *catalog_find(struct catalog *catalog, const char *name, struct error *error);
/* Takes the values over. They hide any that had the name. */
void catalog_add(struct catalog *catalog, const char *name, struct values *values);

typedef VECTOR(const char *) text_vector;

/* The user's and derived ones, sorted; then the built-in ones. The caller frees the vector. */
text_vector catalog_names(const struct catalog *catalog);
