/* Loads a part of a run: what lies in the options' window, of the periods that were recorded. Each
 * such piece is replayed apart, from shortly before its start. */
#pragma once

#include "load/recording/directory.h"
#include "load/replay/replay.h"

/* There is an input for each of the recording's processes. */
typedef bool process_loader(struct trace *trace, struct recording *recording,
                            struct replay_input *inputs, const struct load_options *options,
                            struct error *error);

/* Replays, and describes the ending. */
process_loader part_load;
/* Only replays, and only a recording that is unbroken. */
process_loader part_replay_whole;
