#include "cli/view/opening.h"

#include "cli/models.h"
#include "cli/reading.h"
#include "load/stamp.h"

#include <sys/stat.h>

enum {
    QUICKLY_READ_BYTES = 8 << 20
};

/* Another tool's file takes as long to read without its graph. */
static bool is_worth_a_first_look(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           trace_bytes(path) > QUICKLY_READ_BYTES;
}

static bool read_for_viewer(struct whole_model *model, const char *path, bool with_graph,
                            bool shows_progress, struct error *error)
{
    struct model_needs needs = {.slices = true, .graph = with_graph, .profile = with_graph};
    return load_model(model, path, needs, shows_progress, error);
}

static bool copy_stream(FILE *from, FILE *to)
{
    char bytes[BUFSIZ];
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, from)) && !ferror(to);)
        fwrite(bytes, 1, count, to);
    return !ferror(from) && !ferror(to);
}

/* Each analysis reads the trace again, so what can be read only once is put in a file. */
static bool make_rereadable(struct viewer *viewer, const char **path, struct error *error)
{
    struct stat status;
    bool is_standard_input = strcmp(*path, "-") == 0 || strcmp(*path, "/dev/stdin") == 0;
    if (!is_standard_input && (stat(*path, &status) != 0 || !S_ISFIFO(status.st_mode)))
        return true;
    const char *name = is_standard_input ? "standard input" : *path;
    FILE *from = is_standard_input ? stdin : fopen(name, "re");
    if (!from)
        return error_from_errno(error, "%s", name);
    FILE *to = viewer_new_file(viewer, name, path, error);
    bool is_copied = to && copy_stream(from, to);
    bool ok =
        to && ((fclose(to) == 0 && is_copied) || error_from_errno(error, "cannot copy %s", name));
    if (!is_standard_input)
        fclose(from);
    return ok;
}

static bool open_operand(struct viewer *viewer, const char *operand, struct error *error)
{
    char *found = find_trace(operand, error);
    const char *path = found;
    bool ok = found && make_rereadable(viewer, &path, error) &&
              viewer_open(viewer, path, true, error) != NO_ID;
    free(found);
    return ok;
}

bool open_viewer(struct opened_viewer *opened, const struct invocation *invocation,
                 struct error *error)
{
    *opened = (struct opened_viewer){.reader = {.stamp = trace_stamp,
                                                .cache_key = model_cache_key,
                                                .is_worth_a_first_look = is_worth_a_first_look,
                                                .read = read_for_viewer}};
    spell_input_options(&opened->reader.options, &opened->texts);
    spill_large_models(VIEWER_MEMORY_BYTES);
    viewer_init(&opened->viewer, &opened->reader);
    bool ok = open_operand(&opened->viewer, invocation->operands[0], error);
    for (size_t i = 1; ok && i < invocation->operand_count; i++)
        ok = open_operand(&opened->viewer, invocation->operands[i], error);
    return ok;
}

int close_viewer(struct opened_viewer *opened, int status)
{
    if (!viewer_stop(&opened->viewer)) {
        viewer_remove_files(&opened->viewer);
        _Exit(status);
    }
    viewer_free(&opened->viewer);
    vector_free(&opened->reader.options);
    arena_free(&opened->texts);
    return status;
}
