/* The parts of the report that only a job of several ranks has. Texts last until output_end(). */
#pragma once

#include "analyze/lateness.h"
#include "render/output.h"

const char *job_sentence(struct output *out, const struct workload *workload,
                         const struct lateness *lateness);

/* Where the ranks' time went. JSON also lists every rank, and all the code that was late. */
void render_job(struct output *out, const struct workload *workload,
                const struct lateness *lateness);

/* `place` names the code. */
const char *late_advice(struct output *out, const struct late_code *late, const char *place);
