#include "load/replay/entry.h"

#include "format/situation.h"
#include "load/replay/edges.h"
#include "load/replay/gates.h"
#include "load/replay/joins.h"
#include "load/replay/rank_calls.h"
#include "load/replay/regions.h"
#include "load/replay/strands.h"
#include "load/replay/tasks.h"

enum {
    /* Members can be this many barriers and loops apart and still share the later ones. */
    STEPS_APART = 256,
    TEAM_FLAGS = CREATE_FAMILY | CREATE_TEAM | CREATE_DIVISIBLE,
};

struct entry {
    struct replay *replay;
    struct map first_steps; /* by family: the number of the step that its chain starts at, plus 1 */
};

static task_handle inherit_task(struct replay *replay, const struct cursor *cursor,
                                uint64_t recorded_id, site_id site, unsigned create_flags)
{
    struct string_table *strings = &replay->trace->strings;
    if (!site)
        site = trace_intern_site(
            replay->trace, (struct site){string_intern(strings, "task"),
                                         .name = string_intern(strings, "(created earlier)")});
    task_handle handle = task_new(replay, 0, site, task_flags_of(create_flags));
    struct live_task *task = task_at(replay, handle);
    task->create_flags = (uint8_t)create_flags;
    task->recorded_id = recorded_id;
    task->process = cursor->process->id;
    task->is_inherited = true;
    if (create_flags & CREATE_DIVISIBLE) {
        task->division = ++replay->last_division;
        task->divisible = true;
    }
    return handle;
}

/* Those that mean something without the task's creator. */
static unsigned lasting_flags(uint64_t create_flags)
{
    return create_flags & (CREATE_COUNTED | CREATE_INDEPENDENT | CREATE_DIVISIBLE);
}

task_handle inherit_begun_task(struct replay *replay, const struct cursor *cursor,
                               uint64_t recorded_id)
{
    enum event_code code = cursor->event.code;
    bool runs_itself = code == EVENT_BEGIN || code == EVENT_RESUME;
    struct event next = {.operand = {0, runs_itself ? CREATE_COUNTED : 0}};
    if (cursor->at != cursor->end && *cursor->at == EVENT_TASK_IS)
        event_decode(EVENT_TASK_IS, cursor->at, cursor->end, &next);
    return inherit_task(replay, cursor, recorded_id, recorded_site(cursor, next.operand[0]),
                        lasting_flags(next.operand[1]) | (runs_itself ? 0 : CREATE_FAMILY));
}

static task_handle family_of(struct replay *replay, struct cursor *cursor, uint64_t id,
                             site_id site, unsigned create_flags)
{
    task_handle family = map_get(&cursor->process->startable, startable_key(id, 0));
    if (!family) {
        family = inherit_task(replay, cursor, id, site, create_flags);
        gate_id joined = gate_new(replay);
        task_at(replay, family)->group_gate = joined;
        task_at(replay, family)->scope = gate_retain(replay, joined);
        map_put(&cursor->process->startable, startable_key(id, 0), family);
    }
    return family;
}

static task_handle team_of(struct replay *replay, struct cursor *cursor,
                           const struct open_task *creator)
{
    return family_of(replay, cursor, creator->team, recorded_site(cursor, creator->team_site),
                     TEAM_FLAGS);
}

static void apply(struct replay *replay, struct cursor *cursor, event_handler *handler,
                  uint64_t first, uint64_t second, uint64_t third)
{
    handler(replay, cursor, &(struct event){.operand = {first, second, third}});
}

/* The steps that any member has passed are made in advance, and so hold nobody up. */
static void take_earlier_steps(struct entry *entry, task_handle family, task_handle handle,
                               uint32_t steps)
{
    struct replay *replay = entry->replay;
    if (!map_get(&entry->first_steps, family))
        map_put(&entry->first_steps, family, (steps > STEPS_APART ? steps - STEPS_APART : 0) + 1);
    int64_t left = min_i64((int64_t)steps - (map_get(&entry->first_steps, family) - 1),
                           (int64_t)2 * STEPS_APART);
    while (left-- > 0)
        take_step(replay, task_at(replay, handle));
}

static void enter_member(struct entry *entry, struct cursor *cursor, const struct open_task *open)
{
    struct replay *replay = entry->replay;
    task_handle family =
        family_of(replay, cursor, open->id, recorded_site(cursor, open->site),
                  open->steps || open->create_flags & CREATE_TEAM ? TEAM_FLAGS
                                                                  : CREATE_FAMILY | CREATE_COUNTED);
    uint64_t last_task = cursor->last_task;
    apply(replay, cursor, on_begin_member, zigzag_encode(open->id - last_task), 0, open->count);
    cursor->last_task = last_task;
    if (!task_at(replay, cursor->task)->step)
        return;
    bool is_in_loop = open->flags & OPEN_IN_LOOP && open->steps;
    take_earlier_steps(entry, family, cursor->task, open->steps - is_in_loop);
    if (is_in_loop)
        apply(replay, cursor, on_loop_begin, open->loop_site, !!(open->flags & OPEN_DIVISIBLE), 0);
    if (is_in_loop && open->flags & OPEN_IN_PIECE)
        apply(replay, cursor, on_loop_piece, 0, 0, 0);
}

static void set_label(struct replay *replay, struct cursor *cursor,
                      const struct situation_name *name)
{
    cursor->next_created.label = string_intern(&replay->trace->strings, name->text);
}

static void enter_task(struct replay *replay, struct cursor *cursor, const struct open_task *open,
                       const struct situation_name *name)
{
    if (open->flags & OPEN_NAMED)
        set_label(replay, cursor, name);
    site_id site = take_label(replay, cursor, recorded_site(cursor, open->site));
    unsigned flags = open->site && !(open->flags & OPEN_NODE) ? lasting_flags(open->create_flags)
                                                              : CREATE_COUNTED;
    task_handle handle = inherit_task(replay, cursor, open->id, site, flags);
    task_at(replay, handle)->suspensions = open->count;
    push_task(replay, cursor, handle);
}

/* A team's members leave the group that their creator opened last. */
static void enter_groups(struct replay *replay, struct cursor *cursor, const struct open_task *open)
{
    for (unsigned left = open->groups; left; left--) {
        gate_id joined = left == 1 && open->flags & OPEN_HAS_TEAM
                             ? task_at(replay, team_of(replay, cursor, open))->group_gate
                             : 0;
        /* A gate that has another owner comes only of a damaged file. */
        if (!joined || gate_at(replay, joined)->task || gate_at(replay, joined)->division) {
            apply(replay, cursor, on_group_begin, 0, 0, 0);
            continue;
        }
        struct live_task *task = task_at(replay, cursor->task);
        gate_at(replay, joined)->division = 1;
        gate_at(replay, joined)->next = task->own_scopes || !task->scope ? task->scope : 0;
        task->scope = gate_retain(replay, joined);
        task->own_scopes++;
    }
}

static void mark_as_cut(struct replay *replay, const struct cursor *cursor)
{
    slice_id slice = innermost_slice(replay, task_at(replay, cursor->task));
    if (slice != NO_ID)
        replay->trace->slices.flags[slice] |= SLICE_CUT;
}

static void enter_regions(struct replay *replay, struct cursor *cursor, uint32_t first,
                          uint32_t end)
{
    const struct situation *situation = cursor->situation;
    uint64_t before_first = cursor->regions_begun;
    for (uint32_t i = first; i < end && i < situation->region_depth; i++) {
        struct open_region region =
            i < SITUATION_REGIONS ? situation->regions[i] : (struct open_region){0};
        if (region.site & REGION_IS_NAMED)
            set_label(replay, cursor, &situation->region_names[i]);
        uint32_t since = (uint32_t)situation->regions_begun - region.number;
        cursor->regions_begun = before_first + situation->regions_begun - since - 1;
        apply(replay, cursor, on_region_begin, region.site & ~REGION_IS_NAMED, 0, 0);
        mark_as_cut(replay, cursor);
    }
    cursor->regions_begun = before_first;
}

static void set_activity(struct replay *replay, struct cursor *cursor, uint8_t activity)
{
    if (activity < PAUSE_REASON_COUNT)
        pause_task(replay, cursor, 0, (enum activity)activity);
    else
        continue_task(replay, cursor);
}

/* Tasks past those that a situation describes are known only to be there. */
static const struct open_task *open_at(const struct situation *situation, uint32_t depth)
{
    static const struct open_task unknown = {.outer_activity = PAUSE_WAIT};
    return depth < SITUATION_TASKS ? &situation->tasks[depth] : &unknown;
}

static void enter_stack(struct entry *entry, struct cursor *cursor)
{
    struct replay *replay = entry->replay;
    const struct situation *situation = cursor->situation;
    uint32_t regions = 0;
    for (uint32_t depth = 0; depth <= situation->depth; depth++) {
        const struct open_task *open = open_at(situation, depth);
        if (depth && open->flags & OPEN_MEMBER)
            enter_member(entry, cursor, open);
        else if (depth)
            enter_task(replay, cursor, open, &situation->task_names[situation_task_index(depth)]);
        task_at(replay, cursor->task)->is_inherited = depth;
        mark_as_cut(replay, cursor);
        if (open->flags & OPEN_PLUMBING)
            apply(replay, cursor, on_plumbing, 0, 0, 0);
        if (depth && (open->flags & OPEN_DIVISIBLE || task_at(replay, cursor->task)->divisible))
            apply(replay, cursor, on_divisible, !!(open->flags & OPEN_DIVISIBLE), 0, 0);
        enter_groups(replay, cursor, open);

        bool is_top = depth == situation->depth;
        const struct open_task *above = open_at(situation, depth + 1);
        uint32_t end = is_top ? situation->region_depth : above->outer_regions;
        enter_regions(replay, cursor, regions, end);
        regions = end > regions ? end : regions;
        set_activity(replay, cursor, is_top ? situation->activity : above->outer_activity);
    }
}

static void enter_stream(struct entry *entry, struct cursor *cursor)
{
    struct replay *replay = entry->replay;
    const struct situation *situation = cursor->situation;
    struct thread *thread = &replay->trace->threads.items[cursor->thread];
    thread->is_service = situation->role == ROLE_SERVICE;
    thread->name = string_intern(&replay->trace->strings, situation->thread_name.text);
    thread->executor = string_intern(&replay->trace->strings, situation->executor.text);
    start_root_task(replay, cursor, (enum thread_role)situation->role);
    enter_stack(entry, cursor);
    cursor->regions_begun += situation->regions_begun;
    if (situation->is_in_call) {
        apply(replay, cursor, on_call, situation->call_site, 0, 0);
        cursor->call.is_inherited = true;
    }
    if (situation->label)
        set_label(replay, cursor, &situation->texts[situation->label - 1]);
    cursor->dimension_slice = NO_ID;
}

void enter_streams(struct replay *replay)
{
    /* First, since only its creator knows a team's site. */
    VECTOR_EACH(cursor, &replay->cursors)
        for (uint32_t depth = 0; cursor->situation && depth <= cursor->situation->depth; depth++)
            if (open_at(cursor->situation, depth)->flags & OPEN_HAS_TEAM)
                team_of(replay, cursor, open_at(cursor->situation, depth));
    struct entry entry = {replay, {0}};
    VECTOR_EACH(cursor, &replay->cursors)
        if (cursor->situation)
            enter_stream(&entry, cursor);
    map_free(&entry.first_steps);
}
