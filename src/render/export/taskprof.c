#include "render/export/taskprof.h"

#include "base/numbers.h"
#include "render/escape.h"
#include "render/site_text.h"

#include <inttypes.h>

static void write_site(FILE *file, const struct trace *trace, site_id site)
{
    escape_csv(file, site_file(trace, site));
    fprintf(file, ",%u", trace->sites.items[site].line);
}

/* Every step of TaskProf's has an end. One that ends with its task is given the task's site. */
static site_id stretch_end(const struct stretch *stretch)
{
    return stretch->to ? stretch->to : stretch->site;
}

void taskprof_write_profile(FILE *file, const struct trace *trace,
                            const struct parallelism_profile *profile)
{
    fputs("Source file,Line number,Work,Span,Parallelism,Percent critical work\n", file);
    VECTOR_EACH(row, &profile->sites) {
        write_site(file, trace, row->site);
        fprintf(file, ",%" PRId64 ",%" PRId64 ",%g,%g\n", row->work, row->span,
                ratio(row->work, row->span), 100 * ratio(row->critical, profile->span));
    }
}

void taskprof_write_regions(FILE *file, const struct workload *workload,
                            const struct whatif *whatif)
{
    fputs("Start File, Start Line, End File, End Line\n", file);
    VECTOR_EACH(region, &whatif->regions) {
        const struct stretch *stretch = &workload->graph->stretches.items[region->stretch];
        write_site(file, workload->trace, stretch_begin(stretch));
        putc(',', file);
        write_site(file, workload->trace, stretch_end(stretch));
        putc('\n', file);
    }
}

/* The first row is a share of the work, and the others are shares of the overhead. */
void taskprof_write_overhead(FILE *file, const struct workload *workload,
                             const struct overhead *overhead)
{
    fprintf(file,
            "Source file,Line number,Tasking Overhead Percent,Mean Scheduling Overhead\n"
            "main,0,%g,%g\n",
            100 * ratio(overhead->scheduling_ns, workload->work),
            ratio(overhead->scheduling_ns, (int64_t)overhead->starts));
    VECTOR_EACH(row, &overhead->sites) {
        if (!row->site)
            continue;
        write_site(file, workload->trace, row->site);
        fprintf(file, ",%g,%g\n", 100 * ratio(row->scheduling_ns, overhead->scheduling_ns),
                ratio(row->scheduling_ns, (int64_t)row->starts));
    }
}

static void write_place(FILE *file, const struct trace *trace, site_id site)
{
    char *place = memory_printf("%s:%u", site_file(trace, site), trace->sites.items[site].line);
    escape_csv(file, place);
    putc(',', file);
    free(place);
}

/* Empty where there is nothing to divide by. */
static void write_ratio(FILE *file, struct change work)
{
    if (work.before)
        fprintf(file, "%gX", ratio(work.after, work.before));
    putc('\n', file);
}

void taskprof_write_differential(FILE *file, const struct diff *diff)
{
    struct change total = diff->total.work;
    fprintf(file,
            "Total work parallel execution,Total work serial execution,Total ratio\n"
            "%" PRId64 ",%" PRId64 ",",
            total.after, total.before);
    write_ratio(file, total);
    fputs("\n\nStart file:line,End file:line,Work in parallel execution,Percent total work(Par),"
          "Work in serial execution,Percent total work(Ser),Percent par work in total ser work,"
          "Ratio\n",
          file);
    VECTOR_EACH(row, &diff->regions) {
        struct change work = row->work;
        if (!work.before && !work.after)
            continue;
        write_place(file, &diff->after->trace, stretch_begin(&row->stretch));
        write_place(file, &diff->after->trace, stretch_end(&row->stretch));
        fprintf(file, "%" PRId64 ",%g,%" PRId64 ",%g,%g,", work.after,
                100 * ratio(work.after, total.after), work.before,
                100 * ratio(work.before, total.before), 100 * ratio(work.after, total.before));
        write_ratio(file, work);
    }
}
