#include "analyze/dimensions/selection.h"

#include "analyze/dimensions/built_in.h"
#include "analyze/dimensions/pattern.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

bool window_of_part(const struct trace *trace, const char *part, struct window *window,
                    struct error *error)
{
    const struct slices *slices = &trace->slices;
    *window = WHOLE_RUN;
    for (size_t row = 0; row < trace->dimensions.count; row++) {
        slice_id slice = trace->dimensions.slice[row];
        if (!is_part_edge(trace, slice))
            continue;
        process_id process = trace->threads.items[slices->thread[slice]].process;
        char name[48];
        snprintf(name, sizeof name, "%u.%" PRId64, trace->processes.items[process].pid,
                 trace->dimensions.value[row].integer);
        if (strcmp(part, name) != 0 && (process || strcmp(part, strchr(name, '.') + 1) != 0))
            continue;
        if (strcmp(trace_text(trace, trace->sites.items[slices->site[slice]].name), "start") == 0) {
            window->start = slice;
            window->from_ns = slices->begin_ns[slice];
        } else {
            window->stop = slice;
            window->to_ns = slices->begin_ns[slice];
        }
    }
    return window->start != NO_ID ||
           error_set(error, "there is no part %s; sp_start() begins each, counting from 1", part);
}

/* Within a thread, the order of slices holds even where the clock shows no difference. */
static bool began_before(const struct slices *slices, slice_id a, slice_id b)
{
    return slices->thread[a] == slices->thread[b] ? a < b
                                                  : slices->begin_ns[a] < slices->begin_ns[b];
}

static bool is_record(const struct trace *trace, slice_id slice)
{
    /* Some tools add rows that only sum up the others. */
    const struct thread *thread = &trace->threads.items[trace->slices.thread[slice]];
    enum slice_kind kind = trace->slices.kind[slice];
    return kind != SLICE_WITHDRAWN && kind != SLICE_ASYNC && !is_part_edge(trace, slice) &&
           !(thread->is_service && !thread->times.work_ns);
}

static bool is_inside(const struct selection *selection, slice_id slice)
{
    const struct slices *slices = &selection->trace->slices;
    const struct window *window = &selection->window;
    if ((window->start != NO_ID && began_before(slices, slice, window->start)) ||
        (window->stop != NO_ID && began_before(slices, window->stop, slice)))
        return false;
    int64_t inside_ns = selection_end_ns(selection, slice) - selection_begin_ns(selection, slice);
    return inside_ns > 0 || (!inside_ns && !slices->duration_ns[slice]);
}

static void sort_by_thread(struct selection *selection)
{
    const struct trace *trace = selection->trace;
    size_t *next = memory_zeroed(trace->threads.count + 1, sizeof *next);
    VECTOR_EACH(slice, &selection->slices)
        next[trace->slices.thread[*slice] + 1]++;
    for (size_t thread = 1; thread < trace->threads.count; thread++)
        next[thread] += next[thread - 1];
    __typeof__(selection->slices) sorted = {0};
    vector_cover(&sorted, selection->slices.count - 1);
    VECTOR_EACH(slice, &selection->slices)
        sorted.items[next[trace->slices.thread[*slice]]++] = *slice;
    vector_free(&selection->slices);
    selection->slices = sorted;
    free(next);
}

struct sweep {
    VECTOR(slice_id) open;
    int64_t now_ns;
};

/* Goes by time alone, because other tools' slices may overlap without nesting. */
static void sweep_until(struct selection *selection, struct sweep *sweep, int64_t until_ns)
{
    while (sweep->open.count) {
        slice_id slice = vector_last(&sweep->open);
        int64_t end_ns = selection_end_ns(selection, slice);
        int64_t own_ns = max_i64(min_i64(end_ns, until_ns) - sweep->now_ns, 0);
        selection->self_ns[slice] += own_ns;
        selection->profiled_ns += own_ns;
        sweep->now_ns += own_ns;
        if (end_ns > until_ns)
            break;
        sweep->open.count--;
    }
    sweep->now_ns = until_ns;
}

static void find_self_times(struct selection *selection)
{
    const struct slices *slices = &selection->trace->slices;
    selection->self_ns = memory_zeroed(slices->count, sizeof *selection->self_ns);
    struct sweep sweep = {0};
    VECTOR_EACH(slice, &selection->slices) {
        if (sweep.open.count && slices->thread[*slice] != slices->thread[sweep.open.items[0]])
            sweep_until(selection, &sweep, INT64_MAX);
        sweep_until(selection, &sweep, selection_begin_ns(selection, *slice));
        vector_push(&sweep.open, *slice);
    }
    sweep_until(selection, &sweep, INT64_MAX);
    vector_free(&sweep.open);
}

static void find_counts(struct selection *selection)
{
    const struct slices *slices = &selection->trace->slices;
    selection->self_ns = memory_zeroed(slices->count, sizeof *selection->self_ns);
    selection->counted = memory_zeroed(slices->count, sizeof *selection->counted);
    VECTOR(slice_id) open = {0};
    VECTOR_EACH(slice, &selection->slices) {
        while (open.count && (slices->thread[vector_last(&open)] != slices->thread[*slice] ||
                              slices->depth[vector_last(&open)] >= slices->depth[*slice]))
            selection->counted[vector_pop(&open)].end = selection->profiled_ns;
        vector_push(&open, *slice);
        selection->counted[*slice].begin = selection->profiled_ns;
        selection->self_ns[*slice] = slices->work_ns[*slice];
        selection->profiled_ns += slices->work_ns[*slice];
    }
    while (open.count)
        selection->counted[vector_pop(&open)].end = selection->profiled_ns;
    vector_free(&open);
}

struct selection selection_of(const struct trace *trace, struct window window)
{
    struct selection selection = {.trace = trace, .window = window};
    selection.elapsed_ns =
        max_i64(min_i64(window.to_ns, trace->elapsed_ns) - max_i64(window.from_ns, 0), 0);
    vector_reserve(&selection.slices, trace->slices.count);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (is_record(trace, slice) && is_inside(&selection, slice)) {
            vector_push(&selection.slices, slice);
            selection.records += !(trace->slices.flags[slice] & SLICE_CONTINUED);
        }
    if (trace->threads.count > 1 && selection.slices.count)
        sort_by_thread(&selection);
    (trace->metric ? find_counts : find_self_times)(&selection);
    return selection;
}

void selection_free(struct selection *selection)
{
    vector_free(&selection->slices);
    free(selection->self_ns);
    free(selection->counted);
}

/* `test` starts at the operator, after any '!'. Sets `passes` for each value. */
static bool test_values(const struct values *values, const char *test, bool *passes,
                        struct error *error)
{
    bool or_equal = *test != '~' && *test != '=' && test[1] == '=';
    const char *operand = test + 1 + or_equal;
    double number = number_from_text(operand);
    regex_t pattern;
    if (*test == '~' && !pattern_compile(&pattern, operand, error))
        return false;
    if (strchr("<>", *test) && isnan(number))
        return error_set(error, "'%s' is not a number", operand);

    for (value_id value = 0; value < values->numbers.count; value++) {
        double own = values->numbers.items[value];
        /* Past this, doubles take neighbouring integers for one. */
        bool equal = (own == number && fabs(own) < 0x1p53) ||
                     strcmp(value_text(values, value), operand) == 0;
        if (*test == '~')
            passes[value] = value && regexec(&pattern, value_text(values, value), 0, NULL, 0) == 0;
        else if (*test == '=')
            passes[value] = equal;
        else
            passes[value] =
                (*test == '<' ? own < number : own > number) || (or_equal && own == number);
    }
    if (*test == '~')
        regfree(&pattern);
    return true;
}

bool selection_narrow(struct selection *selection, struct catalog *catalog, const char *condition,
                      struct error *error)
{
    const char *test = strpbrk(condition, "=~<>");
    if (!test || test == condition)
        return error_set(error,
                         "%s: a condition is a dimension, one of = != ~ !~ < <= > >=, and a value",
                         condition);
    bool negated = test[-1] == '!';
    char *name = memory_printf("%.*s", (int)(test - negated - condition), condition);
    const struct values *values = catalog_find(catalog, name, error);
    free(name);
    if (!values)
        return false;

    bool *passes = memory_zeroed(values->numbers.count, sizeof *passes);
    bool ok =
        test_values(values, test, passes, error) || error_add_context(error, "%.200s", condition);
    size_t kept = 0;
    VECTOR_EACH(slice, &selection->slices)
        if (passes[value_at(values, *slice)] != negated)
            selection->slices.items[kept++] = *slice;
    selection->slices.count = kept;
    free(passes);
    return ok;
}
