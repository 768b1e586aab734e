#include "cli/exporter.h"
#include "cli/messages.h"
#include "cli/result_files.h"
#include "cli/view/opening.h"
#include "serve/snapshot.h"

static bool write_page(struct viewer *viewer, const char *path, struct error *error)
{
    FILE *file = result_open(path, error);
    if (!file)
        return false;
    bool ok = page_snapshot_write(file, viewer, error);
    return result_close(file, path, error) && ok;
}

static int run(const struct invocation *invocation, const char *path)
{
    struct opened_viewer opened;
    struct error error;
    bool ok = open_viewer(&opened, invocation, &error) && write_page(&opened.viewer, path, &error);
    return close_viewer(&opened, ok ? EXIT_SUCCESS : fail(&error));
}

static const struct exporter html = {.name = "html", .run = run, .max_traces = 1};
EXPORTER(html);
