#include "load/replay/messages.h"

#include "load/replay/gates.h"
#include "load/replay/rank_calls.h"
#include "load/replay/waits.h"

enum {
    /* A send that is shorter than this has not waited for anybody. */
    LEAST_HOLDUP_NS = 10000
};

struct message {
    struct offer send, post;
    struct holdup holdup;
    int64_t sender_waits_from_ns;
    unsigned steps; /* that have been taken */
};

struct message_table {
    POOL(struct message) pool;
    struct map by_key;
};

static struct message *message_for(struct replay *replay, uint64_t key)
{
    if (!replay->messages)
        replay->messages = memory_zeroed(1, sizeof *replay->messages);
    struct message_table *table = replay->messages;
    uint32_t index = map_get(&table->by_key, key);
    if (!index) {
        index = pool_take(&table->pool);
        table->pool.items[index] = (struct message){0};
        map_put(&table->by_key, key, index);
    }
    return &table->pool.items[index];
}

static uint64_t step_wait_key(uint64_t key, enum message_step step)
{
    return wait_key(WAIT_OTHER_RANK, hash_combine(key, step));
}

static void finish_step(struct replay *replay, uint64_t key, enum message_step step)
{
    struct message *message = message_for(replay, key);
    message->steps |= step;
    if (~message->steps & (MESSAGE_SENT | MESSAGE_RECEIVE))
        return;
    const struct holdup *holdup = &message->holdup;
    if (message->post.time_ns && holdup->asked_ns <= holdup->sent_ns &&
        holdup->asked_ns >= message->sender_waits_from_ns + LEAST_HOLDUP_NS)
        vector_push(&replay->trace->job.holdups, *holdup);
    gate_release(replay, message->send.gate);
    gate_release(replay, message->post.gate);
    pool_return(&replay->messages->pool, map_take(&replay->messages->by_key, key));
}

static void post(struct replay *replay, const struct cursor *cursor, struct message *message)
{
    message->holdup.receiver = cursor->thread;
    message->holdup.asked_ns = message->post.time_ns = cursor->now_ns;
    if (!(message->steps & MESSAGE_SEND) || message->steps & MESSAGE_SYNCHRONOUS)
        offer_add(replay, &message->post, cursor);
}

bool on_message(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (!follows_ranks(replay, cursor))
        return true;
    uint64_t key = event->operand[0];
    unsigned steps = (uint8_t)event->operand[1];
    struct message *message = message_for(replay, key);
    if (steps & MESSAGE_SEND) {
        /* Two jobs that ran at once have the same keys. */
        replay->trace->damage.unmet_waits += message->steps & MESSAGE_SEND;
        replay->trace->job.messages += cursor->stage == STAGE_INSIDE;
        offer_add(replay, &message->send, cursor);
        wake(replay, step_wait_key(key, MESSAGE_SEND));
    }
    if (steps & MESSAGE_POST)
        post(replay, cursor, message);
    /* A receive that does not say when it was posted spares the sender a wait in vain. */
    if (steps & (MESSAGE_POST | MESSAGE_RECEIVE)) {
        message->steps |= MESSAGE_POST;
        wake(replay, step_wait_key(key, MESSAGE_POST));
    }
    message->steps |= steps & (MESSAGE_SEND | MESSAGE_SYNCHRONOUS);
    if (steps & (MESSAGE_PEEK | MESSAGE_RECEIVE | MESSAGE_SENT))
        vector_push(&cursor->call.needs, (struct need){.key = key, .steps = steps});
    return true;
}

bool message_meet_need(struct replay *replay, struct cursor *cursor, struct need *need)
{
    bool is_sender = need->steps & MESSAGE_SENT;
    if (is_sender && !(need->steps & MESSAGE_SYNCHRONOUS))
        return true;
    enum message_step step = is_sender ? MESSAGE_POST : MESSAGE_SEND;
    const struct message *message = message_for(replay, need->key);
    if (!(message->steps & step) && must_wait(replay, cursor, step_wait_key(need->key, step),
                                              is_sender ? EXCUSE_OPTIONAL : EXCUSE_NONE))
        return false;
    struct offer offer = is_sender ? message->post : message->send;
    if (offer.gate)
        offer_take(replay, cursor, offer);
    if (need->steps & MESSAGE_RECEIVE)
        finish_step(replay, need->key, MESSAGE_RECEIVE);
    return true;
}

void message_end_send(struct replay *replay, const struct cursor *cursor, uint64_t key)
{
    struct message *message = message_for(replay, key);
    message->holdup.sender = cursor->thread;
    message->holdup.sent_ns = cursor->now_ns;
    message->sender_waits_from_ns = cursor->call.begin_ns;
    finish_step(replay, key, MESSAGE_SENT);
}

void free_messages(struct replay *replay)
{
    if (!replay->messages)
        return;
    pool_free(&replay->messages->pool);
    map_free(&replay->messages->by_key);
    free(replay->messages);
}
