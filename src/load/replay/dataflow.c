#include "load/replay/dataflow.h"

#include "load/replay/gates.h"
#include "load/replay/regions.h"
#include "load/replay/tasks.h"

bool on_executor(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    uint64_t slot = event->operand[0];
    if (slot < cursor->texts.count)
        replay->trace->threads.items[cursor->thread].executor = cursor->texts.items[slot];
    return true;
}

bool on_begin_node(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    task_handle graph = event->operand[0] ? find_unbegun(replay, cursor, event->operand[0]) : 0;
    if (event->operand[0] && !graph)
        return false;
    site_id site = take_label(replay, cursor, recorded_site(cursor, event->operand[1]));
    task_handle handle = task_new(replay, graph, site, TASK_COUNTED);
    struct live_task *node = task_at(replay, handle);
    node->create_flags = CREATE_COUNTED | CREATE_INDEPENDENT;
    node->process = cursor->process->id;
    if (graph) {
        node->facts = task_at(replay, graph)->facts;
        node->parent_slice = task_at(replay, graph)->parent_slice;
        replay->sink->follow(replay->sink, task_point(handle), task_point(graph));
    }
    push_task(replay, cursor, handle);
    return true;
}

bool on_graph_end(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    task_handle graph = find_unbegun(replay, cursor, event->operand[0]);
    if (!graph)
        return false;
    bool starts_again = event->operand[1];
    retire_id(replay, cursor, graph, starts_again);
    if (starts_again)
        replay->sink->follow(replay->sink, task_point(graph), task_point(cursor->task));
    else
        task_complete(replay, graph);
    return true;
}

static uint64_t gather_key(const struct cursor *cursor, const struct event *event)
{
    return hash_combine(hash_combine(cursor->process->id, event->operand[0]), event->operand[1]);
}

static gate_id gather_gate(struct replay *replay, uint64_t key)
{
    gate_id gate = map_get(&replay->gather_by_key, key);
    if (!gate) {
        gate = gate_new(replay);
        map_put(&replay->gather_by_key, key, gate);
    }
    return gate;
}

/* Feeds may come first. The gate's count then wraps below zero until the gather adds the total. */
bool on_feed(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    gate_id gate = gather_gate(replay, gather_key(cursor, event));
    gate_leave(replay, gate_retain(replay, gate), task_point(cursor->task));
    return true;
}

bool on_gather(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    uint64_t key = gather_key(cursor, event);
    if (!cursor->awaited) {
        cursor->awaited = gate_retain(replay, gather_gate(replay, key));
        gate_at(replay, cursor->awaited)->pending += (uint32_t)event->operand[2];
    }
    if (gate_holds_up(replay, cursor, cursor->awaited))
        return false;
    gate_empty_into(replay, cursor->task, cursor->awaited);
    gate_release(replay, map_take(&replay->gather_by_key, key));
    gate_release(replay, cursor->awaited);
    cursor->awaited = 0;
    return true;
}
