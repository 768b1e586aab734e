/* The routes that give segments to draw. */
#include "render/export/writer.h"
#include "render/stretch_text.h"
#include "serve/index/queries.h"
#include "serve/index/totals.h"
#include "serve/routes/answers.h"

enum {
    MOST_LOAD_COLOURS = 12,
};

/* Numbers the values that a reply uses, so that each one's text is sent once. */
struct legend {
    id_vector values;
    struct map number_by_value; /* from 1 */
};

struct drawing {
    struct inquiry *inquiry;
    const struct interval_index *index;
    VECTOR(struct places) places; /* for each of the inquiry's rows */
    int64_t bucket_ns;
    cluster_vector clusters;
    struct legend names, colours, load_colours;
    struct writer numbers;
    bool has_numbers;
};

static inline uint32_t legend_place(struct legend *legend, uint32_t value)
{
    uint32_t number = map_get(&legend->number_by_value, value);
    if (!number) {
        vector_push(&legend->values, value);
        map_put(&legend->number_by_value, value, number = (uint32_t)legend->values.count);
    }
    return number - 1;
}

static void legend_free(struct legend *legend)
{
    vector_free(&legend->values);
    map_free(&legend->number_by_value);
}

static void write_legend(struct output *out, const char *key, const struct legend *legend,
                         const struct values *values)
{
    output_open(out, key, '[');
    VECTOR_EACH(value, &legend->values)
        output_field(out, NULL, cell_text(value_text(values, *value)));
    output_close(out, ']');
}

static int64_t buckets_needed(const struct drawing *drawing, int64_t width)
{
    int64_t buckets = 0;
    VECTOR_EACH(places, &drawing->places)
        buckets += min_i64((int64_t)(places->end - places->begin), width);
    return buckets;
}

static struct drawing *drawing_start(struct inquiry *inquiry, const struct interval_index *index)
{
    struct drawing *drawing = memory_zeroed(1, sizeof *drawing);
    drawing->inquiry = inquiry;
    drawing->index = index;
    drawing->numbers.file = inquiry->out.file;
    VECTOR_EACH(row, &inquiry->rows)
        vector_push(&drawing->places, index_touching(index, *row, inquiry->period));
    int64_t width = inquiry->width;
    while (width > 1 && buckets_needed(drawing, width) > MOST_BUCKETS)
        width = min_i64(width, MOST_BUCKETS) * 7 / 8;
    int64_t length_ns = inquiry->period.to_ns - inquiry->period.from_ns;
    drawing->bucket_ns = max_i64((length_ns + width - 1) / width, 1);
    output_field(&inquiry->out, "bucket_ns", cell_duration(drawing->bucket_ns));
    return drawing;
}

static void drawing_free(struct drawing *drawing)
{
    vector_free(&drawing->places);
    vector_free(&drawing->clusters);
    legend_free(&drawing->names);
    legend_free(&drawing->colours);
    legend_free(&drawing->load_colours);
    free(drawing);
}

static void open_numbers(struct drawing *drawing, const char *key)
{
    output_open(&drawing->inquiry->out, key, '[');
    drawing->has_numbers = false;
}

static inline void add_number(struct drawing *drawing, int64_t number)
{
    if (drawing->has_numbers)
        write_text(&drawing->numbers, ",");
    drawing->has_numbers = true;
    write_integer(&drawing->numbers, number);
}

static void close_numbers(struct drawing *drawing)
{
    writer_flush(&drawing->numbers);
    output_close(&drawing->inquiry->out, ']');
}

static int64_t busy_in_window(const struct drawing *drawing)
{
    struct period window = drawing->inquiry->period;
    int64_t busy_ns = 0;
    VECTOR_EACH(cluster, &drawing->clusters)
        busy_ns += cluster->run.busy_ns - max_i64(window.from_ns - cluster->run.begin_ns, 0) -
                   max_i64(cluster->run.end_ns - window.to_ns, 0);
    return busy_ns;
}

/* Opens the row's object, and its segments. */
static void start_row(struct drawing *drawing, size_t position)
{
    struct inquiry *inquiry = drawing->inquiry;
    index_clusters(drawing->index, drawing->places.items[position], inquiry->period.from_ns,
                   drawing->bucket_ns, &drawing->clusters);
    output_open(&inquiry->out, NULL, '{');
    output_field(&inquiry->out, "row", cell_integer(inquiry->rows.items[position]));
    output_field(&inquiry->out, "busy_ns", cell_duration(busy_in_window(drawing)));
    open_numbers(drawing, "segments");
}

static void add_segment(struct drawing *drawing, const struct cluster *cluster, uint32_t id,
                        uint32_t colour, uint32_t name)
{
    add_number(drawing, cluster->run.begin_ns);
    add_number(drawing, cluster->run.end_ns - cluster->run.begin_ns);
    add_number(drawing, (int64_t)(cluster->places.end - cluster->places.begin));
    add_number(drawing, cluster->run.busy_ns);
    add_number(drawing, id);
    add_number(drawing, colour);
    add_number(drawing, legend_place(&drawing->names, name));
}

static void write_hits(struct drawing *drawing, struct places places)
{
    open_numbers(drawing, "hits");
    size_t match = 0;
    VECTOR_EACH(cluster, &drawing->clusters) {
        if (cluster->places.begin >= match)
            match = index_find(drawing->index, (struct places){cluster->places.begin, places.end},
                               drawing->inquiry->matches, false);
        if (match < cluster->places.end) {
            add_number(drawing, cluster->run.begin_ns);
            add_number(drawing, cluster->run.end_ns);
        }
    }
    close_numbers(drawing);
}

struct load {
    const struct values *values; /* which follow from the site */
    struct totals by_site, by_value;
};

static void write_load(struct drawing *drawing, struct load *load, uint32_t row)
{
    totals_add_period(&load->by_site, drawing->index, row, drawing->inquiry->period);
    VECTOR_EACH(site, &load->by_site.keys) {
        struct key_total total = load->by_site.by_key.items[*site];
        total.key = load->values->of_key[*site];
        totals_add(&load->by_value, total);
    }
    totals_keep_largest(&load->by_value, MOST_LOAD_COLOURS);
    open_numbers(drawing, "load");
    VECTOR_EACH(value, &load->by_value.keys) {
        add_number(drawing, legend_place(&drawing->load_colours, *value));
        add_number(drawing, load->by_value.by_key.items[*value].total_ns);
    }
    close_numbers(drawing);
    totals_clear(&load->by_site);
    totals_clear(&load->by_value);
}

bool answer_timeline(struct inquiry *inquiry)
{
    struct output *out = &inquiry->out;
    struct drawing *drawing = drawing_start(inquiry, inquiry->slices);
    const struct values *colours = inquiry->colours;
    bool is_by_site = colours->key_of_slice == inquiry->trace->slices.site;
    struct load load = {.values = is_by_site ? colours : inquiry->names};
    load.by_site = totals_start(inquiry->trace->sites.count);
    load.by_value = totals_start(load.values->numbers.count);

    output_open(out, "rows", '[');
    for (size_t position = 0; position < inquiry->rows.count; position++) {
        start_row(drawing, position);
        VECTOR_EACH(cluster, &drawing->clusters) {
            const struct run *run = &cluster->run;
            value_id colour =
                is_by_site ? colours->of_key[run->longest_key] : value_at(colours, run->longest);
            add_segment(drawing, cluster, run->longest, legend_place(&drawing->colours, colour),
                        inquiry->names->of_key[run->longest_key]);
        }
        close_numbers(drawing);
        write_load(drawing, &load, inquiry->rows.items[position]);
        if (inquiry->matches)
            write_hits(drawing, drawing->places.items[position]);
        output_close(out, '}');
    }
    output_close(out, ']');
    write_legend(out, "colours", &drawing->colours, colours);
    write_legend(out, "names", &drawing->names, inquiry->names);
    write_legend(out, "load_colours", &drawing->load_colours, load.values);
    totals_free(&load.by_site);
    totals_free(&load.by_value);
    drawing_free(drawing);
    return true;
}

bool answer_strands(struct inquiry *inquiry)
{
    if (!inquiry_needs_graph(inquiry))
        return false;
    struct output *out = &inquiry->out;
    const struct links *links = &inquiry->subject->links;
    const struct rows *rows = &inquiry->subject->timeline.rows;
    bool is_critical = query_text(inquiry->query, "critical");
    struct drawing *drawing =
        drawing_start(inquiry, is_critical ? &links->critical : &links->strands);

    output_open(out, "rows", '[');
    for (size_t position = 0; position < inquiry->rows.count; position++) {
        uint32_t row = inquiry->rows.items[position];
        if (rows->by_thread.items[rows->rows.items[row].thread] != row)
            continue;
        start_row(drawing, position);
        VECTOR_EACH(cluster, &drawing->clusters) {
            strand_id strand = cluster->run.longest;
            add_segment(drawing, cluster, is_critical ? links_step_of(links, strand) : strand, 0,
                        cluster->run.longest_key);
        }
        close_numbers(drawing);
        output_close(out, '}');
    }
    output_close(out, ']');
    output_open(out, "names", '[');
    VECTOR_EACH(stretch, &drawing->names.values)
        output_field(
            out, NULL,
            cell_text(stretch_label(out, inquiry->trace,
                                    &inquiry->subject->model.graph.stretches.items[*stretch])));
    output_close(out, ']');
    drawing_free(drawing);
    return true;
}
