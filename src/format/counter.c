#include "format/counter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

char *counter_encode(char *out, const struct counter *counter)
{
    return out + snprintf(out, COUNTER_MAX_TEXT_BYTES,
                          "%" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 " %s;",
                          counter->type, counter->config, counter->config1, counter->config2,
                          counter->modes, counter->name);
}

const char *counter_decode(const char *text, struct counter *counter)
{
    *counter = (struct counter){0};
    uint64_t *numbers[] = {&counter->type,    &counter->config, &counter->config1,
                           &counter->config2, &counter->modes,  NULL};
    for (uint64_t **number = numbers; *number; number++) {
        char *end;
        **number = strtoull(text, &end, 16);
        if (*end != ' ')
            return NULL;
        text = end + 1;
    }
    size_t length = strcspn(text, ";");
    if (!text[length] || length >= sizeof counter->name)
        return NULL;
    memcpy(counter->name, text, length);
    return text + length + 1;
}

int counter_open(const struct counter *counter)
{
    bool in_kernel = counter->modes & COUNT_IN_KERNEL;
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = (uint32_t)counter->type,
        .config = counter->config,
        .config1 = counter->config1,
        .config2 = counter->config2,
        .sample_period = counter_is_tallied(counter),
        .exclude_user = !(counter->modes & COUNT_IN_USER),
        .exclude_kernel = !in_kernel,
        .exclude_hv = !in_kernel,
        /* A counter that took turns with others would miss whole strands. */
        .pinned = true,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}
