#include "render/flame.h"

#include "render/escape.h"
#include "render/heading.h"
#include "render/spread.h"

#include <inttypes.h>

enum {
    DEEPEST_TEXT = 40
};

static struct cell weight_cell(const struct flame *flame, int64_t weight)
{
    return flame->is_time ? cell_duration(weight) : cell_integer(weight);
}

static bool is_worth_a_line(const struct call *call, const struct call *root, double least_share)
{
    return ratio(call->total, root->total) >= least_share ||
           ratio(call->base_total, root->base_total) >= least_share;
}

void render_flame_table(struct output *out, const struct flame *flame, double least_share)
{
    const struct call_tree *tree = flame->tree;
    const struct call *root = tree->calls.items;
    bool is_text = out->format == OUTPUT_TEXT;
    const struct column columns[] = {
        {"id", NULL},
        {"parent", NULL},
        {"depth", NULL},
        {"total", "total"},
        {NULL, "%"},
        {"self", "self"},
        {tree->has_base ? "base_total" : NULL, tree->has_base ? "before" : NULL},
        {tree->has_base ? "base_self" : NULL, NULL},
        {NULL, tree->has_base ? "change" : NULL},
        {"count", "count"},
        SPREAD_COLUMNS(trace_is_job(flame->trace) && !(is_text && tree->is_split)),
        {"name", flame->weight},
    };
    output_begin(out);
    output_field(out, "weight", cell_text(flame->weight));
    output_field(out, "unit", cell_text(flame->is_time ? "ns" : "count"));
    render_heading(out, flame->trace);
    output_blank_line(out);

    struct table table = table_begin(out, "calls", columns, COUNT_OF(columns));
    int64_t left_out = 0;
    VECTOR_EACH(call, &tree->calls) {
        if (is_text && call != root &&
            (call->depth > DEEPEST_TEXT || !is_worth_a_line(call, root, least_share))) {
            left_out++;
            continue;
        }
        int64_t change = call->total - call->base_total;
        table_row(&table,
                  (struct cell[]){
                      cell_integer(call - root),
                      call == root ? cell_none() : cell_integer(call->parent),
                      cell_integer(call->depth),
                      weight_cell(flame, call->total),
                      cell_percent(ratio(call->total, root->total)),
                      weight_cell(flame, call->self),
                      weight_cell(flame, call->base_total),
                      weight_cell(flame, call->base_self),
                      is_text ? cell_figure(arena_printf(&out->texts, "%s%s", change > 0 ? "+" : "",
                                                         flame_weight_text(flame, change).text))
                              : cell_none(),
                      is_text && !call->count ? cell_none() : cell_integer(call->count),
                      SPREAD_CELLS(flame->trace, &call->spread),
                      cell_text(is_text ? arena_printf(&out->texts, "%*s%s", 2 * (int)call->depth,
                                                       "", call->name)
                                        : call->name),
                  });
    }
    table_end(&table);
    if (left_out)
        output_line(out, STYLE_FAINT, "  and %s smaller or deeper, which the other formats show",
                    count_text(left_out).text);
    render_notes(out, flame->trace, flame->is_from_graph);
    output_end(out);
}

/* Neighbours with one stack, which only those that lost their middle have, share a line. */
struct folded_line {
    const char *stack[STACK_MAX_FRAMES];
    uint32_t frames;
    int64_t base_self, self;
};

/* The format has no escapes, and ';' parts the frames. */
static void write_frame(FILE *file, const char *name)
{
    char *copy = memory_copy_text(name);
    for (char *semicolon = copy; (semicolon = strchr(semicolon, ';'));)
        *semicolon = ':';
    escape_terminal(file, copy);
    free(copy);
}

static void write_folded_line(FILE *file, const struct folded_line *line, bool has_base)
{
    if (!line->self && !line->base_self)
        return;
    for (uint32_t frame = 0; frame < line->frames; frame++) {
        write_frame(file, line->stack[frame]);
        putc(frame + 1 < line->frames ? ';' : ' ', file);
    }
    if (has_base)
        fprintf(file, "%" PRId64 " ", line->base_self);
    fprintf(file, "%" PRId64 "\n", line->self);
}

void render_flame_folded(FILE *file, const struct call_tree *tree)
{
    struct folded_line line = {0};
    VECTOR_EACH(call, &tree->calls) {
        uint32_t frames = stack_frames(call);
        if (frames != line.frames || (frames && strcmp(line.stack[frames - 1], call->name) != 0)) {
            write_folded_line(file, &line, tree->has_base);
            line.frames = frames;
            line.base_self = line.self = 0;
        }
        if (frames)
            line.stack[frames - 1] = call->name;
        line.base_self += call->base_self;
        line.self += call->self;
    }
    write_folded_line(file, &line, tree->has_base);
}

static void write_microseconds(FILE *file, const char *key, int64_t ns)
{
    fprintf(file, ", \"%s\": %" PRId64 ".%03d", key, ns / 1000, (int)(ns % 1000));
}

static void write_chrome_name(FILE *file, const char *kind, unsigned track, const char *name)
{
    fprintf(file,
            "{\"ph\": \"M\", \"pid\": 1, \"tid\": %u, \"name\": \"%s\", \"args\": {\"name\": ",
            track, kind);
    escape_json(file, name);
    fputs("}}", file);
}

void render_flame_chrome(FILE *file, const struct flame *flame)
{
    const struct call_tree *tree = flame->tree;
    int64_t *next_start = memory_zeroed(tree->calls.count, sizeof *next_start); /* for a child */
    unsigned track = 0;
    fputs("{\"traceEvents\": [\n", file);
    write_chrome_name(file, "process_name", track, trace_text(flame->trace, flame->trace->command));
    for (uint32_t index = 0; index < tree->calls.count; index++) {
        const struct call *call = &tree->calls.items[index];
        if (call->depth <= tree->is_split) {
            if (call->depth == tree->is_split) {
                fputs(",\n", file);
                write_chrome_name(file, "thread_name", ++track,
                                  tree->is_split ? call->name : flame->weight);
            }
            continue;
        }
        next_start[index] = next_start[call->parent];
        next_start[call->parent] += call->total;
        fprintf(file, ",\n{\"ph\": \"X\", \"pid\": 1, \"tid\": %u, \"name\": ", track);
        escape_json(file, call->name);
        write_microseconds(file, "ts", next_start[index]);
        write_microseconds(file, "dur", call->total);
        fprintf(file,
                ", \"args\": {\"count\": %" PRIu64 ", \"self\": %" PRId64 ", \"total\": %" PRId64,
                call->count, call->self, call->total);
        if (tree->has_base)
            fprintf(file, ", \"base_total\": %" PRId64, call->base_total);
        fprintf(file, ", \"unit\": \"%s\"}}", flame->is_time ? "ns" : "count");
    }
    fputs("\n]}\n", file);
    free(next_start);
}
