/* A Taskflow executor that was built without our header leaves its own profile in the recording. */
#pragma once

#include "load/load.h"

/* As recording_load(). If the profile is all that was seen of the program's tasks, it is loaded in
 * the recording's place. Either way, a note says so. */
bool load_recording_or_its_profile(struct trace *trace, const char *path,
                                   const struct load_options *options, struct error *error);
