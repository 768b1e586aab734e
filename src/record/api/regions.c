/* Regions, marks and counters, as events. */
#include "record/api/hooks.h"
#include "record/api/modes.h"
#include "record/api/parts.h"
#include "record/process.h"
#include "record/site.h"
#include "record/text.h"

/* A region's id is its region_number(), under the count of forks and these two bits. */
#define REGION_HOOKED (UINT64_C(1) << 63)
#define REGION_UNRECORDED (UINT64_C(1) << 62)

struct place {
    const char *name;
    bool name_is_literal;
    const char *file, *function;
    uint32_t line;
};

static const struct spr_site_kind region_kind = {"region", ADDRESS_NONE};
static const struct spr_site_kind mark_kind = {"mark", ADDRESS_NONE};
static const struct spr_site_kind frame_kind = {"frame", ADDRESS_NONE};

/* A dimension's name and value need two slots at once, so the value avoids the name's. */
SPR_INLINE uint32_t slot_for_text(struct spr_thread *thread, const char *text, uint32_t avoided)
{
    text = text_or_null(text);
    size_t length = 0;
    uint64_t hash = 1;
    for (; length < sizeof hash - 1 && text[length]; length++)
        hash = hash << 8 | (unsigned char)text[length];
    /* A short text is its own hash, which spares two passes over it. */
    if (text[length]) {
        length += strlen(text + length);
        hash = hash_bytes(1, text, length);
    }
    hash *= HASH_GOLDEN;
    uint32_t slot = text_slot_of(hash);
    slot ^= slot == avoided;
    if (SPR_UNLIKELY(thread->text_hashes[slot] != hash))
        text_send(thread, slot, hash, text, length);
    return slot;
}

SPR_INLINE uint32_t slot_for_name(struct spr_thread *thread, const sp_dimension *dimension)
{
    if (SPR_UNLIKELY(!dimension->name_is_literal))
        return slot_for_text(thread, dimension->name, TEXT_SLOTS);
    uint64_t generation = atomic_load_explicit(&spr_sites.generation, memory_order_relaxed);
    uint64_t hash = ((uintptr_t)dimension->name + (generation << 48)) * HASH_GOLDEN;
    /* A name may have either of two slots, among the 128 whose numbers take one byte. */
    uint32_t slot = (uint32_t)(hash >> 57);
    uint32_t other = (uint32_t)(hash >> 50) % 128;
    if (!SPR_UNLIKELY(thread->text_hashes[slot] != hash))
        return slot;
    if (thread->text_hashes[other] == hash)
        return other;
    if (thread->text_hashes[slot] &&
        (!thread->text_hashes[other] || thread->last_region * HASH_GOLDEN >> 63))
        slot = other;
    text_send(thread, slot, hash, dimension->name, strlen(dimension->name));
    return slot;
}

static void append_dimensions(struct spr_thread *thread, sp_values values)
{
    if (SPR_UNLIKELY(thread->phase == PHASE_STOPPED))
        return;
    for (size_t i = 0; i < values.count; i++) {
        const sp_dimension *dimension = &values.items[i];
        if (!has_recorded_value(dimension))
            continue;
        uint32_t name = slot_for_name(thread, dimension);
        uint64_t value = (uint64_t)dimension->value.integer;
        if (dimension->kind == SP_TEXT)
            value = slot_for_text(thread, dimension->value.text, name);
        else if (dimension->kind == SP_INTEGER)
            value = zigzag_encode(value);
        spr_append_untimed(thread,
                           (struct event){.code = EVENT_DIMENSION,
                                          .operand = {name, dimension->kind - SP_TEXT, value}});
    }
}

_Static_assert(SP_INTEGER - SP_TEXT == VALUE_INTEGER && SP_REAL - SP_TEXT == VALUE_REAL &&
                   SP_BOOLEAN - SP_TEXT == VALUE_BOOLEAN,
               "the kinds are in one order");

SPR_INLINE const void *identity_of(struct place place)
{
    uint64_t name = place.name_is_literal ? (uintptr_t)place.name : 0;
    return (const void *)(((uintptr_t)place.file ^ (uint64_t)place.line << 44) * HASH_GOLDEN +
                          name);
}

SPR_INLINE uint32_t site_of(struct spr_thread *thread, const struct spr_site_kind *kind,
                            struct place place)
{
    uint32_t site = site_find(identity_of(place), kind);
    if (!SPR_UNLIKELY(!site))
        return site;
    struct spr_source source = {.name = place.name_is_literal ? place.name : NULL,
                                .file = place.file,
                                .function = place.function,
                                .line = place.line};
    return spr_define_site(thread, identity_of(place), kind, NULL, &source);
}

/* Under `run`, an adapter has met every thread before its first region. */
static struct spr_thread *adopt_stranger(void)
{
    struct spr_thread *thread = spr_self();
    if (thread && thread->chunk->stream && !process_has_adapters())
        spr_note(RECORDED_EDGES_UNSEEN, "How the threads wait for each other was not recorded; "
                                        "`strandprof run` records that too.");
    return thread;
}

/* Returns the thread, inside spr_enter(); or NULL if nothing was written. */
SPR_INLINE struct spr_thread *append_opening(enum event_code code, const struct spr_site_kind *kind,
                                             struct place place, sp_values values)
{
    struct spr_thread *thread = SPR_UNLIKELY(!spr_current) ? adopt_stranger() : spr_current;
    if (SPR_UNLIKELY(!thread))
        return NULL;
    uint32_t site = site_of(thread, kind, place);
    if (!spr_enter(thread))
        return NULL;
    if (SPR_UNLIKELY(!place.name_is_literal))
        spr_append_untimed(
            thread, (struct event){.code = EVENT_LABEL,
                                   .operand = {slot_for_text(thread, place.name, TEXT_SLOTS)}});
    spr_append_timed(thread, (struct event){.code = code, .operand = {site}});
    if (values.count)
        append_dimensions(thread, values);
    return thread;
}

SPR_INLINE sp_region record_begin(struct place place, sp_values values)
{
    struct spr_thread *thread = append_opening(EVENT_REGION_BEGIN, &region_kind, place, values);
    if (SPR_UNLIKELY(!thread))
        return sp_no_region();
    sp_region region = {++thread->last_region, thread->innermost_region};
    thread->innermost_region = region.id;
    spr_leave(thread);
    return region;
}

/* After longjmp or a change of task, only the reader knows which regions are open. Returns false
 * for a region that began before a fork, and so is the parent's. */
static bool append_named_end(struct spr_thread *thread, uint64_t id)
{
    if ((id ^ thread->last_region) >> REGION_NUMBER_BITS)
        return false;
    thread->innermost_region = 0;
    spr_append_timed(
        thread, (struct event){.code = EVENT_REGION_END_OF, .operand = {region_number(0, id)}});
    return true;
}

SPR_INLINE bool record_end(sp_region region, sp_values values)
{
    struct spr_thread *thread = spr_self();
    if (SPR_UNLIKELY(!thread) || !spr_enter(thread))
        return false;
    bool ended = true;
    if (SPR_UNLIKELY(region.id != thread->innermost_region)) {
        ended = append_named_end(thread, region.id);
    } else {
        thread->innermost_region = region.outer;
        spr_append_timed(thread, (struct event){.code = EVENT_REGION_END});
    }
    if (values.count && ended)
        append_dimensions(thread, values);
    spr_leave(thread);
    return ended;
}

static bool record_mark(const struct spr_site_kind *kind, struct place place, sp_values values)
{
    struct spr_thread *thread = append_opening(EVENT_MARK, kind, place, values);
    if (thread)
        spr_leave(thread);
    return thread;
}

static void record_derived(const sp_dimension *derived)
{
    struct spr_thread *thread = spr_current;
    if (thread && spr_enter(thread)) {
        append_dimensions(thread, (sp_values){derived, 1});
        spr_leave(thread);
    }
}

__attribute__((noinline)) static sp_region begin_with_hooks(const char *name, bool name_is_literal,
                                                            const char *file, const char *function,
                                                            uint32_t line, sp_values values)
{
    static _Atomic uint64_t last_unrecorded;
    if (hooks_are_running())
        return sp_no_region();
    struct place place = {name, name_is_literal, file, function, line};
    sp_region region = modes_now() & MODE_RECORD ? record_begin(place, values) : sp_no_region();
    region.id = (region.id ? region.id : ++last_unrecorded | REGION_UNRECORDED) | REGION_HOOKED;
    hooks_begin(region.id, name, values);
    return region;
}

sp_region sp_begin_at(const char *name, bool name_is_literal, const char *file,
                      const char *function, uint32_t line, sp_values values)
{
    if (SPR_UNLIKELY(modes_now() != MODE_RECORD))
        return begin_with_hooks(name, name_is_literal, file, function, line, values);
    return record_begin((struct place){name, name_is_literal, file, function, line}, values);
}

__attribute__((noinline)) static void end_with_hooks(sp_region region, sp_values values)
{
    bool recorded = !(region.id & REGION_UNRECORDED) &&
                    record_end((sp_region){region.id & ~REGION_HOOKED, region.outer}, values);
    hooks_end(region.id, values, recorded ? record_derived : NULL);
}

void sp_end_with(sp_region region, sp_values values)
{
    if (SPR_UNLIKELY(region.id & REGION_HOOKED))
        end_with_hooks(region, values);
    else
        record_end(region, values);
}

static void mark(const struct spr_site_kind *kind, struct place place, sp_values values)
{
    int modes = modes_now();
    if (modes != MODE_RECORD && hooks_are_running())
        return;
    bool recorded = modes & MODE_RECORD && record_mark(kind, place, values);
    if (modes != MODE_RECORD)
        hooks_mark(place.name, values, recorded ? record_derived : NULL);
}

void sp_mark_at(const char *name, bool name_is_literal, const char *file, const char *function,
                uint32_t line, sp_values values)
{
    mark(&mark_kind, (struct place){name, name_is_literal, file, function, line}, values);
}

void sp_frame_at(const char *name, bool name_is_literal, const char *file, const char *function,
                 uint32_t line, sp_values values)
{
    mark(&frame_kind, (struct place){name, name_is_literal, file, function, line}, values);
}

void mark_part(const char *edge, sp_part part)
{
    static const struct spr_site_kind part_kind = {"part", ADDRESS_NONE};
    record_mark(&part_kind, (struct place){.name = edge, .name_is_literal = true},
                (sp_values){(sp_dimension[]){sp_int("part", part)}, 1});
}

void sp_counter_set(const char *name, double value)
{
    struct spr_thread *thread = modes_now() & MODE_RECORD ? spr_self() : NULL;
    if (!thread || !spr_enter(thread))
        return;
    struct event event = {.code = EVENT_SAMPLE,
                          .operand = {slot_for_text(thread, name, TEXT_SLOTS)}};
    memcpy(&event.operand[1], &value, sizeof value);
    spr_append_timed(thread, event);
    spr_leave(thread);
}
