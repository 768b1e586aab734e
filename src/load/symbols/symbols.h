/* Gives recorded sites their file, line and function. What is once looked up in a binary is saved
 * in the recording, so that it still reads after a rebuild, or on another machine. */
#pragma once

#include "base/error.h"
#include "format/record.h"
#include "model/trace.h"

struct symbols;

/* Returns NULL if the saved symbols cannot be read. */
struct symbols *symbols_open(const char *recording_path, struct error *error);
/* `site` is a RECORD_SITE. */
site_id symbols_site(struct symbols *symbols, struct trace *trace, const struct record *site);
/* Saves what is new. Frees `symbols` whether or not that succeeds. */
bool symbols_close(struct symbols *symbols, struct error *error);
