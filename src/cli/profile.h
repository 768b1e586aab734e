/* What `by`, `flame`, `events` and `summary` work on: a trace with its slices and dimensions. The
 * shell holds one open, so that these verbs do not load it again. */
#pragma once

#include "analyze/dimensions/selection.h"
#include "cli/reading.h"

/* --where, --derive and --part */
extern const struct option_spec selection_options[];

struct profile {
    const char *path; /* NULL for the newest recording */
    struct trace trace;
    struct catalog catalog;
    /* As from analyze/slice_costs.h. NULL unless they were needed, and the trace has a graph. */
    int64_t *costs, *critical;
};

struct profile_needs {
    bool critical_path;
    const char *metric; /* a counter, for `costs` */
};

/* Whether the critical path is named anywhere on the command line, or in the shell's. */
bool mentions_critical_path(const struct invocation *invocation);

/* Whether there is a --where on the command line, or in the shell's. */
bool has_conditions(const struct invocation *invocation);

/* Lets the ranks of a job, if this is one, share the next profile: see cli/sharing.h. */
void profile_share(const struct invocation *invocation, struct profile_needs needs);

/* Returns NULL on failure. */
struct profile *profile_open(const char *path, struct profile_needs needs, struct error *error);
void profile_close(struct profile *profile);

/* Until it is called again with NULLs, opening the profile's path, which must not be NULL, or no
 * path gives this profile. The invocation's selection options apply to every profile, ahead of each
 * verb's own. */
void profile_hold(struct profile *profile, const struct invocation *invocation);

/* Applies the selection options. Free the selection whether or not this succeeds. */
bool profile_select(struct profile *profile, const struct invocation *invocation,
                    struct selection *selection, struct error *error);
