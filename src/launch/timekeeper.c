#include "launch/timekeeper.h"

#include "launch/pruning.h"
#include "load/recording/control_page.h"

#include <inttypes.h>

enum {
    /* A measurement takes about a hundred bytes, so they get a 64th of the room. */
    BYTES_FOR_EACH_MEASUREMENT = 64 * 100,
    PRUNING_PERIOD_NS = 250000000,
    PRUNING_ONE_IN = 20, /* of a core, at most */
};

void timekeeper_ask(const struct timekeeper *keeper, struct environment *environment)
{
    const struct control_settings *settings = &keeper->settings;
    char *text = memory_printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " ",
                               settings->delay_ns, settings->duration_ns, settings->keep_bytes,
                               settings->max_bytes, settings->is_online);
    environment_set(environment, ENV_CONTROL, text);
    free(text);
}

static bool is_open(struct timekeeper *keeper)
{
    if (!keeper->remote.control &&
        !remote_open_directory(&keeper->remote, keeper->directory, &(struct error){0}))
        remote_close(&keeper->remote);
    return keeper->remote.control;
}

/* A ring keeps the later half, and any other recording every second one. */
static void thin_out(use_vector *measurements, const struct control_settings *settings)
{
    uint64_t room = settings->keep_bytes ? settings->keep_bytes : settings->max_bytes;
    if (!room || measurements->count <= room / BYTES_FOR_EACH_MEASUREMENT)
        return;
    size_t kept = measurements->count / 2;
    for (size_t i = 0; i < kept; i++)
        measurements->items[i] =
            measurements->items[settings->keep_bytes ? measurements->count - kept + i : 2 * i + 1];
    measurements->count = kept;
}

static void prune_if_due(struct timekeeper *keeper)
{
    const struct control *control = keeper->remote.control;
    uint64_t now_ns = monotonic_now_ns();
    if (now_ns < keeper->pruning_due_ns || control->limit_reached ||
        (!control->settings.keep_bytes && control_is_on(control, now_ns)))
        return;
    prune_ended_processes(&keeper->remote);
    keeper->pruning_due_ns =
        now_ns + PRUNING_PERIOD_NS + (monotonic_now_ns() - now_ns) * PRUNING_ONE_IN;
}

bool timekeeper_look(void *context)
{
    struct timekeeper *keeper = context;
    if (!is_open(keeper))
        return false;
    const struct control *control = keeper->remote.control;
    if (control_start_is_due(control, monotonic_now_ns()))
        remote_start(&keeper->remote, &(bool){false}, &(struct error){0});
    keeper->sampler->is_paused = !control_is_on(control, monotonic_now_ns());
    thin_out(&keeper->sampler->measurements, &control->settings);
    prune_if_due(keeper);
    return false;
}

void timekeeper_finish(struct timekeeper *keeper)
{
    if (is_open(keeper))
        keeper->remote.control->alive_ns = monotonic_now_ns();
    remote_close(&keeper->remote);
}
