#include "launch/counters.h"

#include "base/memory.h"
#include "format/counter.h"
#include "launch/counter_encoding.h"
#include "load/recording/counter_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct trial {
    struct counter counters[COUNTERS_MAX];
    int descriptors[COUNTERS_MAX];
    size_t count;
    const char *bytecodes;
};

static bool has_hardware_counters(void)
{
    int descriptor = counter_open(
        &(struct counter){PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES, .modes = COUNT_IN_USER});
    return descriptor >= 0 ? close(descriptor) == 0 : errno != ENOENT;
}

static bool explain_refusal(const struct counter *counter, struct error *error)
{
    int cause = errno;
    if (cause == EACCES || cause == EPERM || cause == ENOSYS)
        return error_set(error,
                         "this user may not open it: it needs kernel.perf_event_paranoid at %d or "
                         "less, and in a container, leave to call perf_event_open",
                         counter->modes & COUNT_IN_KERNEL ? 1 : 2);
    if (!has_hardware_counters())
        return error_set(error, "this machine has no hardware counters, as is usual for a virtual "
                                "one; PAGE_FAULTS needs none");
    if (cause == ENOENT || cause == EOPNOTSUPP || cause == EINVAL)
        return error_set(error, "this CPU cannot count that for one thread");
    return error_set(error, "%s", strerror(cause));
}

static const char *bytecode_counter(const char *name)
{
    return counter_names_match(name, COUNTER_BYTECODES)       ? COUNTER_BYTECODES
           : counter_names_match(name, COUNTER_ALL_BYTECODES) ? COUNTER_ALL_BYTECODES
                                                              : NULL;
}

const char *counters_of_bytecodes(const char *names)
{
    char *list = memory_copy_text(names);
    const char *found = NULL;
    for (char *rest = list, *name; !found && (name = strsep(&rest, ","));)
        found = bytecode_counter(name);
    free(list);
    return found ? found : "";
}

static bool try_counter(struct trial *trial, const char *name, struct error *error)
{
    if (bytecode_counter(name)) {
        bool conflicts = trial->bytecodes && !counter_names_match(name, trial->bytecodes);
        trial->bytecodes = bytecode_counter(name);
        return !conflicts || error_set(error, "one run counts bytecodes with the JDK or without");
    }
    for (size_t i = 0; i < trial->count; i++)
        if (counter_names_match(name, trial->counters[i].name))
            return true;
    if (trial->count == COUNTERS_MAX)
        return error_set(error, "one run measures at most %d counters", COUNTERS_MAX);
    struct counter *counter = &trial->counters[trial->count];
    if (!counter_encoding_find(name, counter, error))
        return false;
    int descriptor = counter_open(counter);
    if (descriptor < 0)
        return explain_refusal(counter, error);
    trial->descriptors[trial->count++] = descriptor;

    /* A pinned counter that found no free register reads as empty. */
    uint64_t value;
    for (size_t i = 0; i < trial->count; i++)
        if (read(trial->descriptors[i], &value, sizeof value) != sizeof value)
            return error_set(error, "the CPU has no register left for it; measure fewer at once");
    return true;
}

bool counter_is_available(const char *name, struct error *error)
{
    struct trial trial = {0};
    bool ok = try_counter(&trial, name, error);
    if (trial.count)
        close(trial.descriptors[0]);
    return ok;
}

char *counters_prepare(const char *names, struct error *error)
{
    struct trial trial = {0};
    char *list = memory_copy_text(names);
    bool ok = true;
    for (char *rest = list, *name; ok && (name = strsep(&rest, ","));)
        ok =
            try_counter(&trial, name, error) || error_add_context(error, "cannot count '%s'", name);
    free(list);

    char text[COUNTERS_MAX * COUNTER_MAX_TEXT_BYTES] = "";
    char *end = text;
    for (size_t i = 0; i < trial.count; i++) {
        end = counter_encode(end, &trial.counters[i]);
        close(trial.descriptors[i]);
    }
    return ok ? memory_copy_text(text) : NULL;
}
