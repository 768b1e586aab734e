/* Dimensions that are computed from others, after the run. */
#pragma once

#include "analyze/dimensions/catalog.h"

/* Adds "NAME=FUNCTION(DIMENSION[,ARGUMENT])" to the catalog. docs/by.md has the functions. */
bool derive_dimension(struct catalog *catalog, const char *definition, struct error *error);

/* For each slice, the value of its nearest logical ancestor that has one. The caller frees it. */
value_id *ancestors_values(const struct slices *slices, const struct values *values);
