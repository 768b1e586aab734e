/* What the verbs that read a trace share: finding it, loading it, and choosing the output. */
#pragma once

#include "cli/verb.h"
#include "load/load.h"
#include "render/output.h"

/* --format */
extern const struct option_spec format_options[];
/* --metric and --format, for a verb that passes the first on in its load_options. */
extern const struct option_spec metric_options[];

/* Colour is for a terminal, unless NO_COLOR is set. Returns false after a usage message. */
bool output_for(const struct invocation *invocation, FILE *file, struct output *out);

/* Initialises and loads the trace, with a progress bar. A NULL path means the newest recording in
 * the current directory. Free the trace whether or not this succeeds. */
bool read_trace(struct trace *trace, const char *path, struct load_options options,
                struct error *error);

/* Answers a question about a trace. `path` may be NULL, as for read_trace(). */
typedef bool answer_function(const struct invocation *invocation, const char *path,
                             struct output *out, struct error *error);

/* Runs it on the operand at that index, onto standard output, and returns the exit status. */
int answer_on_stdout(const struct invocation *invocation, size_t trace_operand,
                     answer_function *answer);
