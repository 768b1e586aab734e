#include "render/site_graph.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/escape.h"
#include "render/site_text.h"

static void write_node(struct output *out, const struct trace *trace,
                       const struct site_profile *row, int64_t span)
{
    double share = ratio(row->critical, span);
    fprintf(out->file, "  site%u [label=\"", row->site);
    escape_dot(out->file, site_label(out, trace, row->site));
    if (row->tasks)
        fprintf(out->file, "\\n%s task%s", count_text((int64_t)row->tasks).text,
                plural(row->tasks));
    fprintf(out->file,
            "\\nwork %s, span %s\\n%s of the critical path\", fillcolor=\"0.03 %.2f 1\"];\n",
            cost_text(trace, row->work).text, cost_text(trace, row->span).text,
            percent_text(share).text, 0.6 * share);
}

void render_site_graph(FILE *file, const struct trace *trace,
                       const struct parallelism_profile *profile, const site_edge_vector *edges)
{
    struct output out = {.file = file};
    fputs(
        "digraph tasks {\n"
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"sans-serif\"];\n"
        "  edge [fontname=\"sans-serif\"];\n",
        file);
    VECTOR_EACH(row, &profile->sites)
        write_node(&out, trace, row, profile->span);
    VECTOR_EACH(edge, edges) {
        fprintf(file, "  site%u -> site%u ", edge->from, edge->to);
        if (edge->spawns)
            fprintf(file, "[label=\" %s\"];\n", count_text((int64_t)edge->spawns).text);
        else
            fputs("[style=dashed];\n", file);
    }
    fputs("}\n", file);
    output_end(&out);
}
