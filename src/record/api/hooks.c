#include "record/api/hooks.h"

#include "record/api/log.h"
#include "record/api/modes.h"
#include "record/process.h"

#include <errno.h>

enum {
    DERIVERS = 16,
    VALUES_PER_END = 16,
    MEMO_BITS = 13,
    MEMO_WAYS = 8,
    MEMO_BUSY = 1, /* no region's id */
};

/* A copy of what a region began with. A region that never ends must not keep its memo for good, so
 * a full table gives up the oldest. */
struct memo {
    size_t count;
    sp_dimension values[VALUES_PER_END];
    char texts[632]; /* the name first */
};

static struct memo_key {
    _Atomic uint64_t region, serial;
} keys[(1 << MEMO_BITS) + MEMO_WAYS];
static struct memo memos[(1 << MEMO_BITS) + MEMO_WAYS];
static _Atomic uint64_t last_serial;

static struct {
    sp_deriver *_Atomic call;
    void *context;
} derivers[DERIVERS];
static _Atomic unsigned deriver_count;

static SPR_THREAD_LOCAL bool running;

bool sp_derive(sp_deriver *deriver, void *context)
{
    unsigned index = deriver_count++;
    if (index >= DERIVERS)
        return false;
    derivers[index].context = context;
    derivers[index].call = deriver;
    modes_set(MODE_DERIVE, true);
    return true;
}

bool hooks_are_running(void)
{
    return running;
}

static struct memo_key *ways_of(uint64_t region)
{
    return &keys[(region * HASH_GOLDEN) >> (64 - MEMO_BITS)];
}

static bool hold(struct memo_key *key, uint64_t region)
{
    return region != MEMO_BUSY && key->region == region &&
           atomic_compare_exchange_strong(&key->region, &region, MEMO_BUSY);
}

static struct memo_key *hold_vacant(uint64_t region)
{
    struct memo_key *oldest = ways_of(region);
    for (struct memo_key *key = oldest, *end = key + MEMO_WAYS; key < end; key++) {
        if (hold(key, 0))
            return key;
        oldest = key->serial < oldest->serial ? key : oldest;
    }
    return hold(oldest, oldest->region) ? oldest : NULL;
}

static const char *keep_text(struct memo *memo, size_t *used, const char *text)
{
    char *copy = memo->texts + *used;
    size_t length = strnlen(text_or_null(text), sizeof memo->texts - 1 - *used);
    *(char *)mempcpy(copy, text_or_null(text), length) = '\0';
    *used += length + (*used + length + 1 < sizeof memo->texts);
    return copy;
}

static void fill(struct memo *memo, const char *name, sp_values values)
{
    size_t used = 0;
    keep_text(memo, &used, name);
    for (memo->count = 0; memo->count < values.count && memo->count < VALUES_PER_END;
         memo->count++) {
        sp_dimension *value = &memo->values[memo->count];
        *value = values.items[memo->count];
        value->name = keep_text(memo, &used, value->name);
        value->name_is_literal = false;
        if (value->kind == SP_TEXT)
            value->value.text = keep_text(memo, &used, value->value.text);
    }
}

void hooks_begin(uint64_t region, const char *name, sp_values values)
{
    uint64_t serial = ++last_serial;
    struct memo_key *key = hold_vacant(region);
    if (key) {
        fill(&memos[key - keys], name, values);
        key->serial = serial;
        key->region = region;
    }
    if (modes_now() & MODE_LOG)
        log_event("start", serial, text_or_null(name), values, 0);
}

static void finish(const char *event, uint64_t serial, const char *name, sp_values first,
                   sp_values last, derived_consumer *consume)
{
    int saved_errno = errno;
    running = true;
    sp_dimension all[2 * VALUES_PER_END + DERIVERS];
    sp_values values = {all, 0};
    for (size_t i = 0; i < first.count + last.count && values.count < 2 * VALUES_PER_END; i++)
        all[values.count++] = i < first.count ? first.items[i] : last.items[i - first.count];
    for (size_t i = 0; i < DERIVERS && derivers[i].call; i++) {
        all[values.count] = derivers[i].call(name, values, derivers[i].context);
        if (consume)
            consume(&all[values.count]);
        values.count++;
    }
    if (modes_now() & MODE_LOG)
        log_event(event, serial, name, values, first.count);
    running = false;
    errno = saved_errno;
}

void hooks_end(uint64_t region, sp_values values, derived_consumer *consume)
{
    for (struct memo_key *key = ways_of(region), *end = key + MEMO_WAYS; key < end; key++)
        if (hold(key, region)) {
            const struct memo *memo = &memos[key - keys];
            finish("finish", key->serial, memo->texts, (sp_values){memo->values, memo->count},
                   values, consume);
            key->region = 0;
            return;
        }
    spr_note(RECORDED_CAVEAT, "Some regions lack their derived dimensions: they ended twice, or "
                              "thousands were open at once.");
}

void hooks_mark(const char *name, sp_values values, derived_consumer *consume)
{
    finish("mark", ++last_serial, text_or_null(name), (sp_values){0}, values, consume);
}
