#include "load/replay/rounds.h"

#include "base/numbers.h"
#include "load/replay/gates.h"
#include "load/replay/rank_calls.h"
#include "load/replay/waits.h"

struct member {
    uint64_t key;
    struct offer own;    /* empty for a member that was given up on */
    struct offer prefix; /* with all the members before it, which keeps a scan's edges linear */
    uint32_t next;
};

struct round {
    struct offer whole;
    uint32_t members, arrived, departed;
    uint32_t prefixes; /* how many members have theirs */
    uint32_t last_arrival;
    bool is_given_up;
};

struct round_table {
    POOL(struct round) rounds;
    POOL(struct member) members;
    struct map round_by_key, member_by_key;
};

/* NULL if nobody has arrived. */
static struct round *round_at(const struct replay *replay, uint64_t key)
{
    uint32_t index = replay->rounds ? map_get(&replay->rounds->round_by_key, key) : 0;
    return index ? &replay->rounds->rounds.items[index] : NULL;
}

static struct round *add_round(struct replay *replay, uint64_t key, uint32_t members)
{
    if (!replay->rounds)
        replay->rounds = memory_zeroed(1, sizeof *replay->rounds);
    struct round_table *table = replay->rounds;
    uint32_t index = pool_take(&table->rounds);
    map_put(&table->round_by_key, key, index);
    table->rounds.items[index] = (struct round){.members = members};
    return &table->rounds.items[index];
}

static void remove_round(struct replay *replay, uint64_t key, const struct round *round)
{
    struct round_table *table = replay->rounds;
    for (uint32_t index = round->last_arrival; index; index = table->members.items[index].next) {
        const struct member *member = &table->members.items[index];
        gate_release(replay, member->own.gate);
        gate_release(replay, member->prefix.gate);
        pool_return(&table->members, map_take(&table->member_by_key, member->key));
    }
    gate_release(replay, round->whole.gate);
    pool_return(&table->rounds, map_take(&table->round_by_key, key));
}

/* NULL if it has not arrived. */
static struct member *member_at(const struct replay *replay, uint64_t key, uint32_t number)
{
    uint32_t index = map_get(&replay->rounds->member_by_key, hash_combine(key, number));
    return index ? &replay->rounds->members.items[index] : NULL;
}

static struct member *add_member(struct replay *replay, uint64_t key, uint32_t number)
{
    struct round_table *table = replay->rounds;
    struct round *round = round_at(replay, key);
    uint32_t index = pool_take(&table->members);
    struct member *member = &table->members.items[index];
    *member = (struct member){.key = hash_combine(key, number), .next = round->last_arrival};
    round->last_arrival = index;
    map_put(&table->member_by_key, member->key, index);
    wake(replay, wait_key(WAIT_OTHER_RANK, member->key));
    if (++round->arrived == round->members)
        wake(replay, wait_key(WAIT_OTHER_RANK, key));
    return member;
}

bool on_arrive(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (!follows_ranks(replay, cursor))
        return true;
    uint64_t key = cursor->call.round = event->operand[0];
    uint32_t number = (uint32_t)event->operand[1];
    struct round *round = round_at(replay, key);
    replay->trace->job.collectives += !round && cursor->stage == STAGE_INSIDE;
    round = round ? round : add_round(replay, key, (uint32_t)event->operand[2]);
    struct member *member = member_at(replay, key, number);
    member = member ? member : add_member(replay, key, number);
    replay->trace->damage.unmet_waits += member->own.gate != 0;
    offer_add(replay, &member->own, cursor);
    offer_add(replay, &round->whole, cursor);
    return true;
}

bool on_depart(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    uint64_t key = event->operand[0] == ROUND_OF_CALL ? cursor->call.round : event->operand[0];
    if (follows_ranks(replay, cursor))
        vector_push(&cursor->call.needs, (struct need){.key = key,
                                                       .first = (uint32_t)event->operand[1],
                                                       .count = (uint32_t)event->operand[2],
                                                       .is_last = event->operand[3]});
    return true;
}

static bool follow_all(struct replay *replay, struct cursor *cursor, uint64_t key)
{
    struct round *round = round_at(replay, key);
    if (round->arrived < round->members && !round->is_given_up) {
        if (must_wait(replay, cursor, wait_key(WAIT_OTHER_RANK, key), EXCUSE_NONE))
            return false;
        round->is_given_up = true;
        wake(replay, wait_key(WAIT_OTHER_RANK, key));
    }
    offer_take(replay, cursor, round->whole);
    return true;
}

/* For a member that has not arrived. If it never will, nobody else has to find that out. */
static bool wait_for_member(struct replay *replay, struct cursor *cursor, uint64_t key,
                            uint32_t number)
{
    if (must_wait(replay, cursor, wait_key(WAIT_OTHER_RANK, hash_combine(key, number)),
                  EXCUSE_NONE))
        return false;
    add_member(replay, key, number);
    return true;
}

static void add_to_prefix(struct replay *replay, struct offer *prefix, struct offer part)
{
    if (part.gate)
        replay->sink->follow(replay->sink, gate_point(prefix->gate), gate_point(part.gate));
    prefix->time_ns = max_i64(prefix->time_ns, part.time_ns);
}

static bool follow_prefix(struct replay *replay, struct cursor *cursor, const struct need *need)
{
    for (struct round *round = round_at(replay, need->key); round->prefixes < need->count;
         round->prefixes++) {
        struct member *member = member_at(replay, need->key, round->prefixes);
        if (!member)
            return wait_for_member(replay, cursor, need->key, round->prefixes);
        member->prefix.gate = gate_new(replay);
        add_to_prefix(replay, &member->prefix, member->own);
        if (round->prefixes)
            add_to_prefix(replay, &member->prefix,
                          member_at(replay, need->key, round->prefixes - 1)->prefix);
    }
    offer_take(replay, cursor, member_at(replay, need->key, need->count - 1)->prefix);
    return true;
}

static bool follow_range(struct replay *replay, struct cursor *cursor, struct need *need)
{
    for (; need->count; need->first++, need->count--) {
        const struct member *member = member_at(replay, need->key, need->first);
        if (!member)
            return wait_for_member(replay, cursor, need->key, need->first);
        offer_take(replay, cursor, member->own);
    }
    return true;
}

bool round_meet_need(struct replay *replay, struct cursor *cursor, struct need *need)
{
    struct round *round = round_at(replay, need->key);
    if (!round)
        return true;
    bool is_met = need->first || need->count < 2  ? follow_range(replay, cursor, need)
                  : need->count == round->members ? follow_all(replay, cursor, need->key)
                                                  : follow_prefix(replay, cursor, need);
    if (is_met && need->is_last && ++round->departed == round->members)
        remove_round(replay, need->key, round);
    return is_met;
}

void free_rounds(struct replay *replay)
{
    struct round_table *table = replay->rounds;
    if (!table)
        return;
    pool_free(&table->rounds);
    pool_free(&table->members);
    map_free(&table->round_by_key);
    map_free(&table->member_by_key);
    free(table);
}
