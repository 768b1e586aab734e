/* The launcher's share of --delay and the other limits on a long run. */
#pragma once

#include "launch/environment.h"
#include "launch/remote.h"
#include "launch/use_sampler.h"

struct timekeeper {
    const char *directory;
    struct control_settings settings;
    struct use_sampler *sampler;
    struct remote remote;
    uint64_t pruning_due_ns;
};

void timekeeper_ask(const struct timekeeper *keeper, struct environment *environment);
/* A chore for child_run(). It starts recording on time, and bounds what would otherwise pile up. */
bool timekeeper_look(void *keeper);
/* Once the program has ended. */
void timekeeper_finish(struct timekeeper *keeper);

static inline bool records_whole_run(const struct control_settings *settings)
{
    return !settings->delay_ns && !settings->duration_ns && !settings->keep_bytes;
}
