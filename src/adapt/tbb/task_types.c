#include "adapt/tbb/task_types.h"

#include "adapt/call_sites/symbol_table.h"
#include "adapt/tbb/objects.h"
#include "base/numbers.h"
#include "record/own_time.h"
#include "record/process.h"

#include <stdlib.h>

struct memo tbb_task_types;

enum division {
    NEVER,
    BY_PARTITIONER,
    ALWAYS
};

struct construct {
    const char *class_prefix; /* mangled, after "tbb::detail::" */
    struct spr_site_kind site_kind;
    enum task_role role;
    enum division division;
    const char *unseen_edges;
};

static const char scan_edges[] =
    "oneTBB shows only the last piece that each combining step of parallel_scan followed.";
static const char graph_edges[] =
    "oneTBB shows only the last message that a node of a flow graph waited for.";
static const char foreign_edges[] =
    "oneTBB shows only the last predecessor of a task that keeps its own count, as in std::sort.";
static const char unknown_edges[] = "Some oneTBB tasks have neither RTTI nor symbols, so their "
                                    "construct and its edges are unknown.";

#define CONSTRUCT(prefix, type, role, division, unseen_edges)                                      \
    {                                                                                              \
        prefix, {type, ADDRESS_RETURN}, role, division, unseen_edges                               \
    }

/* A '?' stands for the digit of a namespace that has changed between releases. */
static const struct construct constructs[] = {
    CONSTRUCT("2d113function_task", "task_group", TASK_IN_GROUP, NEVER, NULL),
    CONSTRUCT("2d213function_task", "task_group", TASK_HANDLE, NEVER, NULL),
    CONSTRUCT("2d?19function_stack_task", "task_group", TASK_PART, NEVER, NULL),
    CONSTRUCT("2d?16function_invoker", "parallel_invoke", TASK_INVOKER, NEVER, NULL),
    CONSTRUCT("2d?19invoke_subroot_task", "parallel_invoke", TASK_INVOKE_ROOT, NEVER, NULL),
    CONSTRUCT("2d?9start_for", "parallel_for", TASK_PART, BY_PARTITIONER, NULL),
    CONSTRUCT("2d?12start_reduce", "parallel_reduce", TASK_REDUCTION, BY_PARTITIONER, NULL),
    CONSTRUCT("2d?26start_deterministic_reduce", "parallel_reduce", TASK_REDUCTION, BY_PARTITIONER,
              NULL),
    /* Whatever the partitioner, a piece that is not stolen is not split any further. */
    CONSTRUCT("2d?10start_scan", "parallel_scan", TASK_PART, ALWAYS, scan_edges),
    CONSTRUCT("2d?11finish_scan", "parallel_scan", TASK_PART, NEVER, NULL),
    CONSTRUCT("2d?8sum_node", "parallel_scan", TASK_PART, NEVER, NULL),
    CONSTRUCT("2d?9final_sum", "parallel_scan", TASK_PART, ALWAYS, NULL),
    CONSTRUCT("2d?18for_each_root_task", "parallel_for_each", TASK_CONTAINER, NEVER, NULL),
    CONSTRUCT("2d?25input_block_handling_task", "parallel_for_each", TASK_CONTAINER, NEVER, NULL),
    CONSTRUCT("2d?27forward_block_handling_task", "parallel_for_each", TASK_CONTAINER, NEVER, NULL),
    CONSTRUCT("2d?23for_each_iteration_task", "parallel_for_each", TASK_PART, NEVER, NULL),
    CONSTRUCT("2d?16feeder_item_task", "parallel_for_each", TASK_FED, NEVER, NULL),
    CONSTRUCT("2r110stage_task", "pipeline", TASK_STAGE, NEVER, NULL),
    CONSTRUCT("2d?12enqueue_task", "enqueue", TASK_ENQUEUED, NEVER, NULL),
    CONSTRUCT("2d?22apply_body_task_bypass", "flow_graph", TASK_NODE, NEVER, graph_edges),
    CONSTRUCT("2d?19forward_task_bypass", "flow_graph", TASK_PART, NEVER, graph_edges),
    CONSTRUCT("2d?22input_node_task_bypass", "flow_graph", TASK_NODE, NEVER, graph_edges),
    CONSTRUCT("2d?22priority_task_selector", "flow_graph", TASK_PART, NEVER, graph_edges),
    CONSTRUCT("2", "task", TASK_PART, NEVER, NULL),
};

static const struct construct foreign_construct =
    CONSTRUCT("", "task", TASK_PART, NEVER, foreign_edges);
static const struct construct unknown_construct =
    CONSTRUCT("", "task", TASK_PART, ALWAYS, unknown_edges);

static bool starts_with(const char *text, const char *pattern)
{
    while (*pattern && *text && (*pattern == *text || *pattern == '?'))
        pattern++, text++;
    return !*pattern;
}

/* `name` is the class's or one of its methods'. */
static const struct construct *construct_named(const char *name)
{
    static const char detail[] = "3tbb6detail";
    name += strspn(name, "*_ZN");
    for (size_t i = 0; starts_with(name, detail) && i < COUNT_OF(constructs); i++)
        if (starts_with(name + strlen(detail), constructs[i].class_prefix))
            return &constructs[i];
    return *name ? &foreign_construct : &unknown_construct;
}

/* The name of a lambda holds those of the templates around it, so it may have several. */
static bool splits_by_thread_count(const char *name)
{
    return !strstr(name, "18simple_partitioner") || strstr(name, "16auto_partitioner") ||
           strstr(name, "18static_partitioner") || strstr(name, "20affinity_partitioner");
}

struct learning {
    const struct tbb_task *task;
    const struct construct *construct;
    struct task_type *type;
};

static void learn(void *argument)
{
    struct learning *learning = argument;
    const char *class_name = object_class(learning->task->methods);
    struct code_owner owner;
    if (!class_name)
        symbol_table_look_up(learning->task->methods->execute, &owner);
    const char *name = class_name ? class_name : owner.symbol;
    const struct construct *construct = learning->construct = construct_named(name);
    bool divisible = construct->division == ALWAYS ||
                     (construct->division == BY_PARTITIONER && splits_by_thread_count(name));

    struct task_type *type = malloc(sizeof *type);
    if (!type)
        return;
    *type = (struct task_type){
        .role = construct->role,
        .create_flags = (construct->role == TASK_STAGE ? 0 : CREATE_COUNTED) |
                        (divisible ? CREATE_DIVISIBLE : 0),
        .first_split_is_serial = divisible && strstr(name, "16quick_sort_range"),
        .site_kind = &construct->site_kind,
        .class_name = class_name,
    };
    if (type->role == TASK_NODE)
        type->body = tbb_locate_body(learning->task);
    memo_add(&tbb_task_types, &type->entry, memo_key(learning->task->methods, NULL));
    learning->type = type;
}

struct task_type *tbb_learn_task_type(struct spr_thread *thread, const struct tbb_task *task)
{
    static struct task_type for_want_of_memory = {.site_kind = &unknown_construct.site_kind};
    struct learning learning = {task, NULL, &for_want_of_memory};
    spr_on_own_time(thread, learn, &learning);
    spr_note(RECORDED_RUNTIME, "oneTBB");
    if (learning.construct->unseen_edges)
        spr_note(RECORDED_EDGES_UNSEEN, learning.construct->unseen_edges);
    return learning.type;
}
