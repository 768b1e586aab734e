/* Loads one of strandprof's own recordings. */
#pragma once

#include "load/recording/directory.h"
#include "load/recording/part.h"

bool recording_load(struct trace *trace, const char *path, const struct load_options *options,
                    struct error *error);

/* Takes in the sites and notes of a recording that is open, and leaves the rest to `load`. */
bool recording_load_processes(struct trace *trace, struct recording *recording,
                              const struct load_options *options, process_loader *load,
                              struct error *error);

/* Saves the names and lines of the recording's sites in it, while the binaries are still there.
 * Loading does so too. */
bool recording_save_symbols(const char *path, struct error *error);
bool recording_look_up_symbols(const struct recording *recording, struct error *error);
