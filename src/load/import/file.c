#include "load/import/file.h"

#include "base/numbers.h"
#include "load/import/import.h"
#include "model/clip.h"

#include <inttypes.h>

enum {
    BYTES_TO_RECOGNISE = 4096
};

/* The first that recognises a file reads it. */
static const struct importer *const importers[] = {&tfpx_importer, &legacy_tfp_importer,
                                                   &tfprof_json_importer, &chrome_importer};

static const struct importer *importer_for(struct input *input)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    input_has(input, BYTES_TO_RECOGNISE);
    if (strncmp(input->next, byte_order_mark, strlen(byte_order_mark)) == 0)
        input->next += strlen(byte_order_mark);
    for (size_t i = 0; i < COUNT_OF(importers); i++)
        if (importers[i]->recognises(input->next, input_available(input)))
            return importers[i];
    return NULL;
}

static bool read_input(struct import *import, struct error *error)
{
    struct input *input = &import->input;
    const struct importer *importer = importer_for(input);
    if (input->state == INPUT_FAILED)
        return false;
    if (!input_available(input))
        return error_set(error, input->state == INPUT_CUT_OFF
                                    ? "it is cut off before anything can be unpacked"
                                    : "it is empty");
    if (!importer)
        return error_set(error, "not a trace; a trace is a directory that `run` made, Chrome trace "
                                "JSON in UTF-8, or TFProf's JSON or .tfp");
    if (import->options->metric)
        return error_set(error, "another tool's file has no counter to take as the metric");

    trace_add_note(import->trace, NOTE_RUNTIME, "%s", importer->name);
    importer->read(import);
    if (input->state == INPUT_CUT_OFF)
        trace_add_note(import->trace, NOTE_INCOMPLETE,
                       "the file is cut off after %" PRIu64 " %sbytes", input->end_offset,
                       source_is_packed(input->source) ? "unpacked " : "");
    return input->state != INPUT_FAILED;
}

static bool import_whole(struct trace *trace, const char *path, const struct load_options *options,
                         struct error *error)
{
    const char *title = strcmp(path, "-") == 0 ? "standard input" : path;
    trace->command = string_intern(&trace->strings, basename(title));
    struct import import = {
        .trace = trace, .options = options, .begin_ns = INT64_MAX, .end_ns = INT64_MIN};
    bool ok =
        input_open(&import.input, path, options->progress, error) && read_input(&import, error);
    input_close(&import.input);
    vector_free(&import.lacks_levels);
    vector_free(&import.last_site_by_name);
    return ok || error_add_context(error, "%s", title);
}

bool import_file(struct trace *trace, const char *path, const struct load_options *options,
                 struct error *error)
{
    if (window_is_whole(options->window))
        return import_whole(trace, path, options, error);
    struct time_window window = window_or_whole(options->window);
    struct graph_sink *clip = clip_sink_start(options->graph, false);
    clip_sink_begin_piece(clip, (struct clip_piece){.window = window});
    struct load_options clipped = *options;
    clipped.graph = options->graph ? clip : NULL;
    clipped.keep_slices = true;
    bool ok = import_whole(trace, path, &clipped, error) &&
              (clip_whole_trace(trace, window, error) || error_add_context(error, "%s", path));
    clip_sink_finish(clip);
    return ok;
}
