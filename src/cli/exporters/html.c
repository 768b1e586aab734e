#include "cli/exporter.h"
#include "cli/messages.h"
#include "cli/view/opening.h"
#include "serve/snapshot.h"

/* The file is opened only now, so that a trace that does not load destroys nothing. */
static bool write_page(struct viewer *viewer, const char *path, struct error *error)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return error_from_errno(error, "%s", path);
    bool ok = page_snapshot_write(file, viewer, error);
    bool failed = ferror(file);
    return ((fclose(file) == 0 && !failed) || error_from_errno(error, "%s", path)) && ok;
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
