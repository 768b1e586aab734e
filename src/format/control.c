#include "format/control.h"

#include "base/hash.h"

bool control_start(struct control *control, uint64_t now_ns)
{
    uint32_t count = control->period_count;
    if (count >= CONTROL_PERIODS || control->limit_reached ||
        control_covers(control, count, now_ns))
        return false;
    struct period *period = &control->periods[count];
    if (!atomic_compare_exchange_strong(&period->begin_ns, &(uint64_t){0}, now_ns))
        return false;
    uint64_t duration_ns = control->settings.duration_ns;
    period->end_ns = duration_ns ? now_ns + duration_ns : NEVER_NS;
    control->period_count = count + 1;
    return true;
}

bool control_stop(struct control *control, uint64_t now_ns)
{
    uint32_t count = control->period_count;
    if (!control_covers(control, count, now_ns))
        return false;
    control->periods[count - 1].end_ns = now_ns;
    return true;
}

/* Four lanes, so that the multiplications overlap. */
uint64_t ring_checksum(const struct ring_entry *entry, const void *events)
{
    enum {
        LANES = 4
    };
    uint64_t lanes[LANES] = {0};
    const uint8_t *next = events;
    size_t left = entry->chunk.length;
    for (; left >= sizeof lanes; left -= sizeof lanes, next += sizeof lanes) {
        uint64_t words[LANES];
        memcpy(words, next, sizeof words);
        for (int i = 0; i < LANES; i++)
            lanes[i] = (lanes[i] ^ lanes[i] >> 32 ^ words[i]) * HASH_GOLDEN;
    }
    uint64_t hash = hash_bytes(hash_bytes(0, lanes, sizeof lanes), next, left);
    return hash_bytes(hash, &entry->position, sizeof *entry - sizeof entry->checksum);
}
