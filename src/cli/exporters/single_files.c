/* The formats that are one file about one trace. */
#include "cli/exporter.h"

static const struct exporter csv = {.name = "csv", .write = export_csv};
EXPORTER(csv);
