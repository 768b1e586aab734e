#include "render/job.h"

#include "base/numbers.h"
#include "render/overhead.h"
#include "render/stretch_text.h"

/* Of the ranks' time. A loss below this is not worth a verdict. */
static const double NOTABLE_SHARE = 0.1;
/* Of some waiting. One rank that causes this much is the culprit. */
static const double CULPRITS_SHARE = 0.6;
/* Of the time in calls. Ranks that have cores of their own spin, and are hardly ever off them. */
static const double ABSENT_SHARE = 0.2;

static const struct {
    const char *key, *title;
} uses[RANK_USE_COUNT] = {
    [RANK_OWN] = {"own", "own code"},
    [RANK_WAITING] = {"waiting", "waiting for late ranks"},
    [RANK_COMMUNICATING] = {"communicating", "communicating"},
    [RANK_SETTING_UP] = {"setting_up", "starting and ending"},
};

static const char *waiting_sentence(struct output *out, const struct lateness *lateness,
                                    const char *ranks, double share)
{
    const struct rank_times *latest = lateness->ranks.items;
    VECTOR_EACH(rank, &lateness->ranks)
        latest = rank->late_ns > latest->late_ns ? rank : latest;
    if (ratio(latest->late_ns, lateness->use_ns[RANK_WAITING]) >= CULPRITS_SHARE)
        return arena_printf(&out->texts,
                            "Its %s ranks spend %s of their time waiting, mostly for rank %u.",
                            ranks, percent_text(share).text, latest->rank);
    return arena_printf(&out->texts, "Its %s ranks spend %s of their time waiting for each other.",
                        ranks, percent_text(share).text);
}

static const char *communication_remark(const struct trace *trace, const struct lateness *lateness)
{
    int64_t absent_ns = 0;
    VECTOR_EACH(thread, &trace->threads)
        absent_ns += thread->absent_ns;
    if (ratio(absent_ns, lateness->use_ns[RANK_WAITING] + lateness->use_ns[RANK_COMMUNICATING]) >=
        ABSENT_SHARE)
        return "much of it off their CPUs: they slept, or had to share them";
    if (trace->job.unmodelled.count || trace->damage.unmet_waits)
        return "or in waits whose cause is not recorded";
    return "with nobody late";
}

const char *job_sentence(struct output *out, const struct workload *workload,
                         const struct lateness *lateness)
{
    const struct trace *trace = workload->trace;
    struct short_text ranks = count_text(trace->job.ranks);
    int64_t running_ns = lateness_running_ns(lateness);
    if (!running_ns || !trace->job.collectives)
        return arena_printf(&out->texts, "%s of these %s ranks.",
                            trace->metric || trace->job.collectives
                                ? "Work and span are those"
                                : "No message was recorded between any",
                            ranks.text);
    double waiting = ratio(lateness->use_ns[RANK_WAITING], running_ns);
    double communicating = ratio(lateness->use_ns[RANK_COMMUNICATING], running_ns);
    if (waiting >= NOTABLE_SHARE && waiting >= communicating)
        return waiting_sentence(out, lateness, ranks.text, waiting);
    if (communicating >= NOTABLE_SHARE)
        return arena_printf(&out->texts, "Its %s ranks spend %s of their time communicating, %s.",
                            ranks.text, percent_text(communicating).text,
                            communication_remark(trace, lateness));
    return arena_printf(
        &out->texts, "Its %s ranks keep in step: waiting and communication take %s of their time.",
        ranks.text, percent_text(waiting + communicating).text);
}

static void render_uses(struct output *out, const struct trace *trace,
                        const struct lateness *lateness)
{
    int64_t running_ns = lateness_running_ns(lateness);
    output_blank_line(out);
    output_text(out, STYLE_STRONG, "Where the ranks' time went");
    if (lateness->use_ns[RANK_SETTING_UP])
        output_text(
            out, STYLE_PLAIN, ", besides %s each to start and end",
            duration_text(lateness->use_ns[RANK_SETTING_UP] / trace->job.recorded_ranks).text);
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  ");
    render_bar(out, ratio(lateness->use_ns[RANK_OWN], running_ns));
    for (enum rank_use use = 0; use < RANK_SETTING_UP; use++)
        output_text(out, STYLE_PLAIN, "%s%s %s", use ? "   " : "  ", uses[use].title,
                    percent_text(ratio(lateness->use_ns[use], running_ns)).text);
    output_blank_line(out);
}

static void render_work_spread(struct output *out, const struct lateness *lateness)
{
    const struct rank_times *least = lateness->ranks.items;
    const struct rank_times *most = least;
    int64_t work_ns = 0;
    VECTOR_EACH(rank, &lateness->ranks) {
        least = rank->work_ns < least->work_ns ? rank : least;
        most = rank->work_ns > most->work_ns ? rank : most;
        work_ns += rank->work_ns;
    }
    int64_t mean_ns = work_ns / (int64_t)lateness->ranks.count;
    output_line(out, STYLE_PLAIN,
                "  work of a rank: least %s (rank %u)   mean %s   most %s (rank %u)",
                duration_text(least->work_ns).text, least->rank, duration_text(mean_ns).text,
                duration_text(most->work_ns).text, most->rank);
}

static void render_json(struct output *out, const struct workload *workload,
                        const struct lateness *lateness)
{
    static const struct column rank_columns[] = {
        {"rank", NULL}, {"host", NULL}, {"work_ns", NULL}, {"waited_ns", NULL}, {"late_ns", NULL}};
    static const struct column code_columns[] = {STRETCH_COLUMNS(NULL),
                                                 {"waited_ns", NULL},
                                                 {"ranks", NULL},
                                                 {"rank", NULL},
                                                 {"rank_ns", NULL}};
    const struct trace *trace = workload->trace;
    output_open(out, "job", '{');
    output_field(out, "size", cell_integer(trace->job.ranks));
    output_field(out, "hosts", cell_integer(trace_host_count(trace)));
    output_field(out, "messages", cell_integer(trace->job.messages));
    output_field(out, "collectives", cell_integer(trace->job.collectives));
    for (enum rank_use use = 0; use < RANK_USE_COUNT; use++)
        output_field(out, arena_printf(&out->texts, "%s_ns", uses[use].key),
                     trace->metric ? cell_none() : cell_duration(lateness->use_ns[use]));
    struct table table = table_begin(out, "ranks", rank_columns, COUNT_OF(rank_columns));
    VECTOR_EACH(rank, &lateness->ranks)
        table_row(&table, (struct cell[]){
                              cell_integer(rank->rank), cell_text(trace_text(trace, rank->host)),
                              cell_duration(rank->work_ns), cell_duration(rank->waited_ns),
                              cell_duration(rank->late_ns)});
    table_end(&table);
    table = table_begin(out, "late", code_columns, COUNT_OF(code_columns));
    VECTOR_EACH(late, &lateness->codes) {
        const struct stretch *stretch = &workload->graph->stretches.items[late->code];
        table_row(&table,
                  (struct cell[]){STRETCH_CELLS(out, trace, stretch),
                                  cell_duration(late->waited_ns), cell_integer(late->ranks),
                                  cell_integer(late->worst_rank), cell_duration(late->worst_ns)});
    }
    table_end(&table);
    output_close(out, '}');
}

void render_job(struct output *out, const struct workload *workload,
                const struct lateness *lateness)
{
    if (out->format == OUTPUT_JSON)
        render_json(out, workload, lateness);
    if (!lateness->ranks.count)
        return;
    if (lateness_running_ns(lateness))
        render_uses(out, workload->trace, lateness);
    render_work_spread(out, lateness);
}

const char *late_advice(struct output *out, const struct late_code *late, const char *place)
{
    struct short_text waited = duration_text(late->waited_ns);
    double share = ratio(late->worst_ns, late->waited_ns);
    if (share >= CULPRITS_SHARE)
        return arena_printf(&out->texts,
                            "%s makes rank %u late, and others wait %s in all. Share that work "
                            "out, or overlap it with theirs.",
                            place, late->worst_rank, duration_text(late->worst_ns).text);
    return arena_printf(&out->texts,
                        "%s makes %s ranks late, rank %u the most (%s), and others wait %s in all. "
                        "Even it out, or synchronise less often.",
                        place, count_text(late->ranks).text, late->worst_rank,
                        percent_text(share).text, waited.text);
}
