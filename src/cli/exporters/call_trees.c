/* The formats that hold the merged call tree, weighted by work. */
#include "cli/exporter.h"
#include "render/export/pprof.h"
#include "render/flame.h"

static void write_pprof(FILE *file, const struct exported *exported)
{
    struct call_tree tree = call_tree_of_trace(exported->trace, exported->trace->slices.work_ns);
    export_pprof(file, exported->trace, &tree);
    call_tree_free(&tree);
}

static const struct exporter pprof = {
    .name = "pprof", .is_binary = true, .takes_metric = true, .write = write_pprof};
EXPORTER(pprof);

static void write_folded(FILE *file, const struct exported *exported)
{
    struct call_tree tree = call_tree_of_trace(exported->trace, exported->trace->slices.work_ns);
    render_flame_folded(file, &tree);
    call_tree_free(&tree);
}

static const struct exporter folded = {
    .name = "folded", .takes_metric = true, .write = write_folded};
EXPORTER(folded);
