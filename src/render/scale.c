#include "render/scale.h"

#include "analyze/parallelism.h"
#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/table.h"

const char *prediction_caveat(const struct workload *workload)
{
    static const char *const caveats[] = {
        [DOUBT_OWN_THREADS] = "The predictions keep the threads and processes of this run: they "
                              "cannot show what starting more would do.",
        [DOUBT_ONLOOKERS] =
            "The predictions keep the threads and processes of this run. They take those that "
            "slept while others worked to have waited for that work, as on a pipe; if they "
            "waited for a disk or the network, more cores will help less.",
        [DOUBT_ONE_THREAD] =
            "Parallel loops need two threads to be seen as loops, and this run had one. They are "
            "taken to split evenly; record with two threads or more to know.",
        [DOUBT_TOO_FINE] =
            "Scheduling is much of the time, and threads contend for it. The predictions keep its "
            "cost as recorded, so more cores may well be slower than they say.",
        [DOUBT_RANKS] =
            "No speed-up is predicted: the program divides its work by the number of ranks, "
            "so this run cannot show what another number would do. Record that too, and "
            "compare them with: strandprof diff",
    };
    return caveats[prediction_doubt_of(workload)];
}

static void render_predictions(struct output *out, const struct workload *workload,
                               const struct scaling *scaling)
{
    bool has_loops = span_is_divisible(workload->span, workload->firm_span);
    const struct column columns[] = {
        {"cores", "cores"},
        {"elapsed_ns", workload->trace->metric ? "longest core" : "time"},
        {"speedup", "speed-up"},
        {"efficiency_percent", "efficiency"},
        {"work_bound_ns", "work / cores"},
        {"span_bound_ns", has_loops ? "span outside loops" : "span"},
    };
    const struct trace *trace = workload->trace;
    output_field(out, "speedup_limit",
                 workload->firm_span && scaling->predictions.count
                     ? cell_ratio((double)scaling->one_core / (double)workload->firm_span)
                     : cell_none());
    struct table table = table_begin(out, "predictions", columns, COUNT_OF(columns));
    VECTOR_EACH(row, &scaling->predictions)
        table_row(&table,
                  (struct cell[]){cell_integer(row->cores), cost_cell(trace, row->elapsed),
                                  cell_ratio(row->speedup), cell_percent(row->speedup / row->cores),
                                  cost_cell(trace, row->work_bound),
                                  cost_cell(trace, row->span_bound)});
    table_end(&table);
}

void render_speedup_row(struct output *out, const struct workload *workload,
                        const struct scaling *scaling)
{
    if (out->format == OUTPUT_JSON)
        render_predictions(out, workload, scaling);
    if (!scaling->predictions.count)
        return;
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  cores  ");
    VECTOR_EACH(row, &scaling->predictions)
        output_text(out, STYLE_PLAIN, "%6u", row->cores);
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  speed-up");
    VECTOR_EACH(row, &scaling->predictions)
        output_text(out, STYLE_PLAIN, "%*s", row == scaling->predictions.items ? 5 : 6,
                    ratio_text(row->speedup).text);
    output_blank_line(out);
}

static const char *machine_caveat(struct output *out, const struct machine *machine)
{
    if (machine->physical_cores && machine->physical_cores < machine->allowed_cpus)
        return arena_printf(&out->texts,
                            "The %u CPUs of this run lie on %u physical core%s. Two threads on one "
                            "core are each slower, and the predictions take every core to be as "
                            "fast as it was here.",
                            machine->allowed_cpus, machine->physical_cores,
                            plural(machine->physical_cores));
    if (machine->sockets > 1)
        return arena_printf(&out->texts,
                            "The CPUs of this run lie on %u sockets, and the predictions do not "
                            "know which memory is near.",
                            machine->sockets);
    return NULL;
}

void render_scale(struct output *out, const struct workload *workload,
                  const struct scaling *scaling)
{
    const struct trace *trace = workload->trace;
    output_begin(out);
    render_crowding(out, trace);
    render_heading(out, trace);
    output_blank_line(out);
    output_field(out, "work_ns", cost_cell(trace, workload->work));
    output_field(out, "span_ns", cost_cell(trace, workload->span));
    output_field(out, "one_core_ns",
                 trace_is_job(trace) ? cell_none() : cost_cell(trace, scaling->one_core));
    if (trace_is_job(trace))
        output_line(out, STYLE_PLAIN, "  With these %s ranks: work %s, span %s",
                    count_text(trace->job.ranks).text, cost_text(trace, workload->work).text,
                    cost_text(trace, workload->span).text);
    render_predictions(out, workload, scaling);
    const char *notes[] = {
        prediction_caveat(workload),
        "No run can beat either of the last two columns. The predictions cannot see memory "
        "bandwidth, shared caches or spinning on atomics.",
        machine_caveat(out, &trace->machine),
    };
    render_notes_after(out, trace, notes, trace_is_job(trace) ? 1 : COUNT_OF(notes));
    output_end(out);
}
