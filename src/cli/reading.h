/* What the verbs that read a trace share: finding it, loading it, and choosing the output. */
#pragma once

#include "analyze/dimensions/catalog.h"
#include "cli/verb.h"
#include "load/load.h"
#include "render/output.h"

/* --from and --to. */
extern const struct option_spec window_options[];
/* Those, and what a file may not say of itself: --taskflow-version. output_for() takes them, and a
 * verb that does not call that calls take_input_options(), which returns false after a usage
 * message. They hold for every later read_trace(). */
extern const struct option_spec input_options[];
bool take_input_options(const struct invocation *invocation);
bool names_a_time(const struct given_option *option);
/* For the shell, until it is called with NULL: this path stands in for the newest recording, the
 * present --taskflow-version is the default, and later windows lie inside the present one. */
void hold_input(const char *path);
bool reads_held_input(void);
/* Adds the input options that were taken, as another command would be given them. */
void spell_input_options(text_vector *words, struct arena *texts);
/* Whether none of them was given. */
bool reads_traces_as_they_are(void);

/* Those, and --format. */
extern const struct option_spec format_options[];
/* Those, and --metric, for a verb that passes it on in its load_options. */
extern const struct option_spec metric_options[];

/* Colour is for a terminal, unless NO_COLOR is set. Returns false after a usage message. */
bool output_for(const struct invocation *invocation, FILE *file, struct output *out);

/* Initialises and loads the trace, with a progress bar. A NULL path means the newest recording in
 * the current directory. Free the trace whether or not this succeeds. */
bool read_trace(struct trace *trace, const char *path, struct load_options options,
                struct error *error);
/* The same with no bar, so that any thread may call it. */
bool read_trace_silently(struct trace *trace, const char *path, struct load_options options,
                         struct error *error);
/* The path that those would read, or NULL. Release it with free(). */
char *find_trace(const char *path, struct error *error);

/* Answers a question about a trace. `path` may be NULL, as for read_trace(). */
typedef bool answer_function(const struct invocation *invocation, const char *path,
                             struct output *out, struct error *error);

/* Runs it on the operand at that index, onto standard output, and returns the exit status. */
int answer_on_stdout(const struct invocation *invocation, size_t trace_operand,
                     answer_function *answer);
