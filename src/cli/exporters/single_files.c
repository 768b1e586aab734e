/* The formats that are one file about one trace. */
#include "cli/exporter.h"

static const struct exporter chrome = {
    .name = "chrome", .write = export_chrome, .needs_flows = true};
EXPORTER(chrome);

static const struct exporter perfetto = {
    .name = "perfetto", .is_binary = true, .write = export_perfetto, .needs_flows = true};
EXPORTER(perfetto);

static const struct exporter tfprof = {.name = "tfprof", .write = export_tfprof_json};
EXPORTER(tfprof);

static const struct exporter tfpx = {.name = "tfpx", .is_binary = true, .write = export_tfpx};
EXPORTER(tfpx);

static const struct exporter csv = {.name = "csv", .takes_metric = true, .write = export_csv};
EXPORTER(csv);
