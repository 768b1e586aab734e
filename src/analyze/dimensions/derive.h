/* Dimensions that are computed from others, after the run. */
#pragma once

#include "analyze/dimensions/catalog.h"

#include <regex.h>

/* Adds "NAME=FUNCTION(DIMENSION[,ARGUMENT])" to the catalog. docs/by.md has the functions. */
bool derive_dimension(struct catalog *catalog, const char *definition, struct error *error);

/* For each slice, the value of its nearest logical ancestor that has one. The caller frees it. */
value_id *ancestors_values(const struct slices *slices, const struct values *values);

/* An extended regular expression. Release it with regfree(), if this succeeds. */
bool pattern_compile(regex_t *pattern, const char *text, struct error *error);
