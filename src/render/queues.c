#include "render/queues.h"

#include "model/machine.h"
#include "render/heading.h"
#include "render/site_text.h"

enum {
    LISTED_CLASSES = 20
};

#define TIME_COLUMNS                                                                               \
    {"tasks", "tasks"}, {"queue_p50_ns", "queued: median"}, {"queue_p99_ns", "99%"},               \
        {"queue_max_ns", "max"}, {"queue_mean_ns", NULL}, {"running_p50_ns", "running: median"},   \
        {"running_p99_ns", "99%"}, {"running_max_ns", "max"},                                      \
    {                                                                                              \
        "running_mean_ns", NULL                                                                    \
    }
#define TIME_CELLS(times)                                                                          \
    cell_integer((times)->queued.count), DISTRIBUTION_CELLS(&(times)->queued),                     \
        DISTRIBUTION_CELLS(&(times)->running)
#define DISTRIBUTION_CELLS(sizes)                                                                  \
    cell_duration((sizes)->p50), cell_duration((sizes)->p99), cell_duration((sizes)->max),         \
        cell_duration(rounded_size((sizes)->mean))

static const char *pool_name(struct output *out, const struct trace *trace, const struct pool *pool)
{
    const char *name = pool->name ? trace_text(trace, pool->name) : "(unnamed)";
    return pool->has_namesake ? arena_printf(&out->texts, "%s in process %u", name,
                                             trace->processes.items[pool->process].pid)
                              : name;
}

static double saturated_share(const struct pool *pool)
{
    return ratio(pool->load.saturated_ns, pool->load.period_ns);
}

static double busy_share(const struct pool *pool)
{
    return ratio(rounded_size(pool->load.busy_ns), pool->load.period_ns) / pool->load.workers;
}

const char *pool_sentence(struct output *out, const struct trace *trace, const struct pool *pool)
{
    static const char *const findings[] = {
        [POOL_KEEPS_UP] = "keeps up",
        [POOL_TOO_SMALL] = "is too small",
        [POOL_LACKS_CORES] = "has too few cores for its load",
        [POOL_LOCKED] = "is held up by locks",
        [POOL_SLOW_TO_START] = "leaves tasks waiting while workers are free",
    };
    return arena_printf(
        &out->texts,
        "The pool %s %s: on average a task waits %s in the queue to run for %s, and "
        "1 in 100 takes %s in all.",
        pool_name(out, trace, pool), findings[pool->verdict],
        duration_text(rounded_size(pool->times.queued.mean)).text,
        duration_text(rounded_size(pool->times.running.mean)).text,
        duration_text(pool->latency.p99).text);
}

static const char *cure_text(struct output *out, const struct trace *trace, const struct pool *pool)
{
    struct arena *texts = &out->texts;
    if (pool->verdict == POOL_LOCKED)
        return arena_printf(texts,
                            "More would not help: its tasks wait for locks for %s of their time.",
                            percent_text(pool->lock_share).text);
    if (pool->verdict == POOL_LACKS_CORES)
        return arena_printf(
            texts,
            "More would not help on %g core%s, since its tasks compute for %s of "
            "their time. Add cores and workers together, or make the tasks cheaper.",
            trace_usable_cores(trace), trace_usable_cores(trace) == 1 ? "" : "s",
            percent_text(pool->cpu_share).text);
    const char *more = pool->usable_workers > pool->needed_workers
                           ? arena_printf(texts,
                                          " for this rate of arrivals, or up to %s if its clients "
                                          "wait for their replies",
                                          count_text((int64_t)pool->usable_workers).text)
                           : "";
    return arena_printf(texts, "Give it %s workers%s.",
                        count_text((int64_t)pool->needed_workers).text, more);
}

const char *pool_advice(struct output *out, const struct trace *trace, const struct pool *pool)
{
    const char *name = pool_name(out, trace, pool);
    uint32_t workers = pool->load.workers;
    if (pool->verdict <= POOL_KEEPS_UP)
        return NULL;
    if (pool->verdict == POOL_SLOW_TO_START)
        return arena_printf(
            &out->texts,
            "%s is saturated for only %s of the time, so its size is not the fault. "
            "Look for workers that poll, tasks tied to one worker, or a busy machine.",
            name, percent_text(saturated_share(pool)).text);
    return arena_printf(
        &out->texts,
        "%s has %u worker%s, and is saturated for %s (%s of the time), with up to %s "
        "task%s waiting. %s",
        name, workers, plural(workers), duration_text(pool->load.saturated_ns).text,
        percent_text(saturated_share(pool)).text, count_text((int64_t)pool->load.most_queued).text,
        plural(pool->load.most_queued), cure_text(out, trace, pool));
}

static struct cell workers_cell(uint64_t count)
{
    return count ? cell_integer(count) : cell_none();
}

static void render_pools(struct output *out, const struct trace *trace, const struct queues *queues)
{
    static const char *const keys[] = {
        [POOL_UNJUDGED] = "unjudged",   [POOL_KEEPS_UP] = "keeps_up",
        [POOL_TOO_SMALL] = "too_small", [POOL_LACKS_CORES] = "lacks_cores",
        [POOL_LOCKED] = "locked",       [POOL_SLOW_TO_START] = "slow_to_start"};
    static const struct column all[] = {
        {"name", "executor"},
        {"workers", "workers"},
        {"most_busy", "most busy"},
        {"busy_percent", "busy"},
        {"saturated_ns", "saturated"},
        {"saturated_percent", "of the time"},
        {"mean_depth", "queue: mean"},
        {"max_depth", "max"},
        {"verdict", NULL},
        {"needed_workers", NULL},
        {"usable_workers", NULL},
        TIME_COLUMNS,
    };
    /* Text has the times in the next table, which leaves this one narrow enough. */
    const size_t text_count = 8;
    struct table table =
        table_begin(out, "executors", all, out->format == OUTPUT_TEXT ? text_count : COUNT_OF(all));
    VECTOR_EACH(pool, &queues->pools) {
        const struct pool_load *load = &pool->load;
        table_row(&table,
                  (struct cell[]){cell_text(pool_name(out, trace, pool)),
                                  cell_integer(load->workers), cell_integer(load->most_busy),
                                  cell_percent(busy_share(pool)), cell_duration(load->saturated_ns),
                                  cell_percent(saturated_share(pool)),
                                  cell_ratio(ratio(rounded_size(load->queued_ns), load->period_ns)),
                                  cell_integer(load->most_queued), cell_text(keys[pool->verdict]),
                                  workers_cell(pool->needed_workers),
                                  workers_cell(pool->usable_workers), TIME_CELLS(&pool->times)});
    }
    table_end(&table);
}

static void add_times(struct table *table, const char *executor, const char *name,
                      const struct task_times *times)
{
    const char *label = *name ? arena_printf(&table->out->texts, "  %s", name) : executor;
    table_row(table, (struct cell[]){cell_text(label), cell_text(executor), cell_text(name),
                                     TIME_CELLS(times)});
}

static void render_classes(struct output *out, const struct trace *trace,
                           const struct queues *queues, size_t most_classes)
{
    static const struct column columns[] = {
        {NULL, "executor and class"}, {"executor", NULL}, {"name", NULL}, TIME_COLUMNS};
    struct table table = table_begin(out, "classes", columns, COUNT_OF(columns));
    size_t listed = 0;
    VECTOR_EACH(class, &queues->classes) {
        const struct pool *pool = &queues->pools.items[class->pool];
        const char *executor = pool_name(out, trace, pool);
        listed = class == queues->classes.items || class[-1].pool != class->pool ? 0 : listed + 1;
        if (!listed && out->format != OUTPUT_JSON)
            add_times(&table, executor, "", &pool->times);
        string_id name = trace->sites.items[class->site].name;
        if (out->format != OUTPUT_TEXT || listed < most_classes)
            add_times(&table, executor,
                      name ? trace_text(trace, name) : site_label(out, trace, class->site),
                      &class->times);
    }
    table_end(&table);
}

void render_queue_tables(struct output *out, const struct trace *trace, const struct queues *queues,
                         size_t most_classes)
{
    output_blank_line(out);
    render_pools(out, trace, queues);
    output_blank_line(out);
    render_classes(out, trace, queues, most_classes);
}

static void render_verdicts(struct output *out, const struct trace *trace,
                            const struct queues *queues)
{
    const struct pool *first = queues->pools.items;
    const char *sentence =
        !queues->pools.count
            ? "No task was seen to wait for a worker: none was recorded from its submission on."
        : first->verdict == POOL_UNJUDGED ? "The program makes its own work, so a long queue is no "
                                            "fault: it keeps the workers busy."
                                          : pool_sentence(out, trace, first);
    output_field(out, "verdict", cell_text(sentence));
    output_field(out, "is_service", cell_boolean(queues->is_service));
    output_line(out, STYLE_STRONG, "%s", sentence);
    VECTOR_EACH(pool, &queues->pools)
        if (pool->verdict > POOL_KEEPS_UP)
            output_line(out, STYLE_PLAIN, "  %s", pool_advice(out, trace, pool));
}

const char *queues_note(struct output *out, const struct queues *queues)
{
    if (!queues->never_ran && !queues->unseen_arrivals)
        return NULL;
    return arena_printf(
        &out->texts,
        "The times leave out tasks that were not seen to be submitted (%s), or to begin (%s).",
        count_text((int64_t)queues->unseen_arrivals).text,
        count_text((int64_t)queues->never_ran).text);
}

void render_queues(struct output *out, const struct trace *trace, const struct queues *queues)
{
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    render_verdicts(out, trace, queues);
    if (out->format == OUTPUT_CSV)
        render_classes(out, trace, queues, 0);
    else if (queues->pools.count || out->format == OUTPUT_JSON)
        render_queue_tables(out, trace, queues, LISTED_CLASSES);
    output_field(out, "never_ran", cell_integer(queues->never_ran));
    const char *notes[] = {queues_note(out, queues)};
    render_all_notes(out, trace, false, notes, COUNT_OF(notes));
    output_end(out);
}
