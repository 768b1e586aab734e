#pragma once

#include "render/frame_text.h"

/* The whole answer of the `frames` verb. With no frames, it lists the names that would give some.
 */
void render_frames(struct output *out, const struct workload *workload, const struct frames *frames,
                   const struct frame_review *review);

/* What the report shares: the percentiles, and in JSON the worst frames too. Not for CSV. */
void render_frame_summary(const struct frame_wording *wording);
