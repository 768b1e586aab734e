#pragma once

#include "analyze/diff.h"
#include "render/output.h"

/* The whole answer of the `diff` verb. */
void render_diff(struct output *out, const struct diff *diff);

/* Its parts, which `run --threads` shares. */

/* "Work grew by 212%, from 1.10 s to 3.43 s: count.c:31 to 35 adds 2.28 s." */
void render_diff_verdict(struct output *out, const struct diff *diff);
/* "regions" and "sites". CSV has only the first. */
void render_diff_tables(struct output *out, const struct diff *diff);
/* What either trace lacks. */
void render_diff_notes(struct output *out, const struct diff *diff);
