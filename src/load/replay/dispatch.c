#include "load/replay/dispatch.h"

#include "load/replay/dataflow.h"
#include "load/replay/dependences.h"
#include "load/replay/joins.h"
#include "load/replay/messages.h"
#include "load/replay/own_use.h"
#include "load/replay/rank_calls.h"
#include "load/replay/regions.h"
#include "load/replay/rounds.h"
#include "load/replay/signals.h"
#include "load/replay/strands.h"
#include "load/replay/task_facts.h"
#include "load/replay/tasks.h"

static bool on_time_alone(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay, (void)cursor, (void)event;
    return true;
}

static bool on_thread(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    replay->trace->threads.items[cursor->thread].is_service = event->operand[0] == ROLE_SERVICE;
    if (!cursor->task)
        start_root_task(replay, cursor, (enum thread_role)(uint8_t)event->operand[0]);
    return true;
}

static bool on_thread_name(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    enum {
        KERNEL_NAME_BYTES = 15
    };
    string_id *name = &replay->trace->threads.items[cursor->thread].name;
    /* A runtime may have given in full what the kernel cuts short. */
    if (event->operand[0] != KERNEL_NAME_BYTES ||
        strncmp(trace_text(replay->trace, *name), event->text, KERNEL_NAME_BYTES) != 0)
        *name = string_intern_bytes(&replay->trace->strings, event->text, event->operand[0]);
    return true;
}

static event_handler *const handlers[EVENT_CODE_COUNT] = {
    [EVENT_THREAD] = on_thread,
    [EVENT_THREAD_NAME] = on_thread_name,
    [EVENT_THREAD_END] = on_time_alone,
    [EVENT_CHECKPOINT] = on_checkpoint,
    [EVENT_TICK] = on_time_alone,
    [EVENT_SITUATION] = on_time_alone,
    [EVENT_TASK_IS] = on_time_alone,
    [EVENT_TASK_IDS] = on_task_ids,
    [EVENT_CREATE] = on_create,
    [EVENT_BEGIN] = on_begin,
    [EVENT_BEGIN_MEMBER] = on_begin_member,
    [EVENT_END] = on_end,
    [EVENT_SUSPEND] = on_suspend,
    [EVENT_RESUME] = on_resume,
    [EVENT_PLUMBING] = on_plumbing,
    [EVENT_PAUSE] = on_pause,
    [EVENT_CONTINUE] = on_continue,
    [EVENT_CUT] = on_cut,
    [EVENT_DIVISIBLE] = on_divisible,
    [EVENT_JOIN_CHILDREN] = on_join_children,
    [EVENT_GROUP_BEGIN] = on_group_begin,
    [EVENT_GROUP_END] = on_group_end,
    [EVENT_BARRIER] = on_barrier,
    [EVENT_LOOP_BEGIN] = on_loop_begin,
    [EVENT_LOOP_PIECE] = on_loop_piece,
    [EVENT_LOOP_END] = on_loop_end,
    [EVENT_DEPEND] = on_depend,
    [EVENT_AWAIT_DEPENDENCE] = on_await_dependence,
    [EVENT_SIGNAL] = on_signal,
    [EVENT_AWAIT] = on_await,
    [EVENT_ENROLL] = on_enroll,
    [EVENT_DETACH] = on_detach,
    [EVENT_LOCK_USE] = on_lock_use,
    [EVENT_TEXT] = on_text,
    [EVENT_LABEL] = on_label,
    [EVENT_REGION_BEGIN] = on_region_begin,
    [EVENT_REGION_END] = on_region_end,
    [EVENT_REGION_END_OF] = on_region_end,
    [EVENT_MARK] = on_mark,
    [EVENT_DIMENSION] = on_dimension,
    [EVENT_SAMPLE] = on_sample,
    [EVENT_COUNTER] = on_counter,
    [EVENT_EXECUTOR] = on_executor,
    [EVENT_BEGIN_NODE] = on_begin_node,
    [EVENT_GRAPH_END] = on_graph_end,
    [EVENT_FEED] = on_feed,
    [EVENT_GATHER] = on_gather,
    [EVENT_OBJECT] = on_object,
    [EVENT_RUNS] = on_runs,
    [EVENT_SUBMIT] = on_submit,
    [EVENT_CONTEXT] = on_context,
    [EVENT_USE] = on_use,
    [EVENT_DUE] = on_due,
    [EVENT_CALL] = on_call,
    [EVENT_RETURN] = on_return,
    [EVENT_CALL_AGAIN] = on_call_again,
    [EVENT_MESSAGE] = on_message,
    [EVENT_ARRIVE] = on_arrive,
    [EVENT_DEPART] = on_depart,
    [EVENT_FOLLOWS] = on_follows,
};

/* Inlined once for each code, so that an event costs one hard-to-predict branch. */
__attribute__((always_inline)) static inline enum dispatch_result
dispatch_one(struct replay *replay, struct cursor *cursor, enum event_code code)
{
    struct event *event = &cursor->event;
    const uint8_t *next = event_decode(code, cursor->at, cursor->end, event);
    if (!next)
        return DISPATCH_MALFORMED;
    cursor->at = next;
    if (event_shape_of(code).timed)
        spend_ticks(replay, cursor, event->delta_ticks);
    return handlers[code](replay, cursor, event) ? DISPATCH_CHUNK_DONE : DISPATCH_WAITING;
}

enum dispatch_result dispatch_events(struct replay *replay, struct cursor *cursor)
{
    if (cursor->is_waiting && !handlers[cursor->event.code](replay, cursor, &cursor->event))
        return DISPATCH_WAITING;
    if (!cursor->task && *cursor->at != EVENT_THREAD)
        return DISPATCH_MALFORMED;

    enum dispatch_result result = DISPATCH_CHUNK_DONE;
    while (result == DISPATCH_CHUNK_DONE && cursor->at != cursor->end) {
        switch (*cursor->at) {
#define DISPATCH(name, timed, operands, has_text)                                                  \
    case EVENT_##name:                                                                             \
        result = dispatch_one(replay, cursor, EVENT_##name);                                       \
        break;
            EVENTS(DISPATCH)
#undef DISPATCH
        default:
            result = DISPATCH_MALFORMED;
        }
    }
    cursor->is_waiting = result == DISPATCH_WAITING;
    return result;
}
