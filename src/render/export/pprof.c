#include "render/export/pprof.h"

#include "render/export/protobuf.h"
#include "render/export/texts.h"

#include <zlib.h>

/* The field numbers, by message. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE = 2,
    PROFILE_MAPPING = 3,
    PROFILE_LOCATION = 4,
    PROFILE_FUNCTION = 5,
    PROFILE_STRING = 6,
    PROFILE_DURATION = 10,

    VALUE_TYPE = 1,
    VALUE_UNIT = 2,

    SAMPLE_LOCATIONS = 1,
    SAMPLE_VALUES = 2,

    MAPPING_ID = 1,
    MAPPING_FILE = 5,
    MAPPING_HAS_FUNCTIONS = 7,

    LOCATION_ID = 1,
    LOCATION_MAPPING = 2,
    LOCATION_LINE = 4,

    LINE_FUNCTION = 1,
    LINE_NUMBER = 2,

    FUNCTION_ID = 1,
    FUNCTION_NAME = 2,
    FUNCTION_FILE = 4,
};

enum {
    ONLY_MAPPING = 1
};

struct pprof {
    const struct trace *trace;
    protobuf out;
    struct string_table strings; /* ids are indices in the profile's own table */
    struct map frame_by_name_and_site;
};

static void write_string_field(struct pprof *pprof, unsigned field, const char *text)
{
    proto_number(&pprof->out, field, string_intern(&pprof->strings, text));
}

static void write_sample_type(struct pprof *pprof, const char *type, const char *unit)
{
    size_t message = proto_open(&pprof->out, PROFILE_SAMPLE_TYPE);
    write_string_field(pprof, VALUE_TYPE, type);
    write_string_field(pprof, VALUE_UNIT, unit);
    proto_close(&pprof->out, message);
}

/* Says that the names are known, or pprof would go looking for the program. */
static void write_mapping(struct pprof *pprof)
{
    size_t message = proto_open(&pprof->out, PROFILE_MAPPING);
    proto_number(&pprof->out, MAPPING_ID, ONLY_MAPPING);
    write_string_field(pprof, MAPPING_FILE, trace_text(pprof->trace, pprof->trace->command));
    proto_number(&pprof->out, MAPPING_HAS_FUNCTIONS, true);
    proto_close(&pprof->out, message);
}

/* The id of both the location and the function. */
static uint32_t frame_of(struct pprof *pprof, const struct call *call)
{
    string_id name = string_intern(&pprof->strings, call->name);
    uint64_t key = (uint64_t)call->site << 32 | name;
    uint32_t id = map_get(&pprof->frame_by_name_and_site, key);
    if (id)
        return id;
    id = (uint32_t)pprof->frame_by_name_and_site.count + 1;
    map_put(&pprof->frame_by_name_and_site, key, id);

    protobuf *out = &pprof->out;
    const struct site *site = &pprof->trace->sites.items[call->site];
    size_t function = proto_open(out, PROFILE_FUNCTION);
    proto_number(out, FUNCTION_ID, id);
    proto_number(out, FUNCTION_NAME, name);
    write_string_field(pprof, FUNCTION_FILE, trace_text(pprof->trace, site->file));
    proto_close(out, function);

    size_t location = proto_open(out, PROFILE_LOCATION);
    proto_number(out, LOCATION_ID, id);
    proto_number(out, LOCATION_MAPPING, ONLY_MAPPING);
    size_t line = proto_open(out, LOCATION_LINE);
    proto_number(out, LINE_FUNCTION, id);
    proto_number(out, LINE_NUMBER, site->line);
    proto_close(out, line);
    proto_close(out, location);
    return id;
}

struct sample {
    uint32_t stack[STACK_MAX_FRAMES]; /* the outermost frame first */
    size_t frames;
    uint64_t count, self;
};

static void write_sample(protobuf *out, const struct sample *sample)
{
    if (!sample->frames)
        return;
    size_t message = proto_open(out, PROFILE_SAMPLE);
    size_t locations = proto_open(out, SAMPLE_LOCATIONS);
    for (size_t frame = sample->frames; frame--;)
        proto_varint(out, sample->stack[frame]);
    proto_close(out, locations);
    size_t values = proto_open(out, SAMPLE_VALUES);
    proto_varint(out, sample->count);
    proto_varint(out, sample->self);
    proto_close(out, values);
    proto_close(out, message);
}

/* The calls of a deep recursion are cut to the same stack, and make one sample. */
static void write_samples(struct pprof *pprof, const struct call_tree *tree)
{
    struct sample sample = {0};
    VECTOR_EACH(call, &tree->calls) {
        if (!call->depth)
            continue;
        size_t frames = stack_frames(call);
        uint32_t frame = frame_of(pprof, call);
        if (frames != sample.frames || frame != sample.stack[frames - 1]) {
            write_sample(&pprof->out, &sample);
            sample.frames = frames;
            sample.stack[frames - 1] = frame;
            sample.count = sample.self = 0;
        }
        sample.count += call->count;
        sample.self += (uint64_t)call->self;
    }
    write_sample(&pprof->out, &sample);
}

static void write_strings(struct pprof *pprof)
{
    struct export_texts texts = {.escape = escape_only_bad_bytes};
    for (string_id id = 0; id < pprof->strings.texts.count; id++)
        proto_bytes(&pprof->out, PROFILE_STRING, escaped(&texts, string_text(&pprof->strings, id)));
    export_texts_free(&texts);
}

static void *allocate_for_zlib(void *context, unsigned count, unsigned item_bytes)
{
    (void)context;
    return memory_zeroed(count, item_bytes);
}

static void write_gzip(FILE *file, const protobuf *content)
{
    enum {
        GZIP_HEADER = 16,
        MEMORY_LEVEL = 8
    };
    z_stream gzip = {.zalloc = allocate_for_zlib, .next_in = content->items};
    deflateInit2(&gzip, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + GZIP_HEADER, MEMORY_LEVEL,
                 Z_DEFAULT_STRATEGY);
    for (int status = Z_OK; status == Z_OK;) {
        Bytef packed[WRITER_BYTES];
        size_t left = content->count - gzip.total_in;
        gzip.avail_in = left < WRITER_BYTES ? left : WRITER_BYTES;
        gzip.next_out = packed;
        gzip.avail_out = sizeof packed;
        status = deflate(&gzip, left <= WRITER_BYTES ? Z_FINISH : Z_NO_FLUSH);
        fwrite(packed, 1, sizeof packed - gzip.avail_out, file);
    }
    deflateEnd(&gzip);
}

void export_pprof(FILE *file, const struct trace *trace, const struct call_tree *tree)
{
    struct pprof pprof = {.trace = trace};
    write_sample_type(&pprof, "calls", "count");
    write_sample_type(&pprof, trace->metric ? trace_text(trace, trace->metric) : "work",
                      trace->metric ? "count" : "nanoseconds");
    proto_number(&pprof.out, PROFILE_DURATION, (uint64_t)trace->elapsed_ns);
    write_mapping(&pprof);
    write_samples(&pprof, tree);
    write_strings(&pprof);
    write_gzip(file, &pprof.out);
    vector_free(&pprof.out);
    string_table_free(&pprof.strings);
    map_free(&pprof.frame_by_name_and_site);
}
