#include "render/export/texts.h"

#include "render/escape.h"
#include "render/site_text.h"

void export_texts_free(struct export_texts *texts)
{
    vector_free(&texts->strings);
    vector_free(&texts->site_names);
    arena_free(&texts->labels.texts);
}

void escape_only_bad_bytes(FILE *file, const char *text)
{
    while (*text)
        put_code_point(file, next_code_point(&text));
}

struct bytes escaped(struct export_texts *texts, const char *text)
{
    enum {
        MOST_BYTES_FOR_ONE = 6
    };
    size_t room = strlen(text) * MOST_BYTES_FOR_ONE + sizeof "\"'\"";
    char *scratch = memory_zeroed(room, 1);
    FILE *file = fmemopen(scratch, room, "w");
    texts->escape(file, text);
    fclose(file);
    size_t length = strlen(scratch);
    struct bytes kept = {arena_copy(&texts->labels.texts, scratch, length), length};
    free(scratch);
    return kept;
}

struct bytes escaped_string(struct export_texts *texts, string_id id)
{
    vector_cover(&texts->strings, id);
    struct bytes *known = &texts->strings.items[id];
    if (!known->start)
        *known = escaped(texts, trace_text(texts->trace, id));
    return *known;
}

struct bytes escaped_site_name(struct export_texts *texts, site_id site)
{
    string_id name = texts->trace->sites.items[site].name;
    if (name)
        return escaped_string(texts, name);
    vector_cover(&texts->site_names, site);
    struct bytes *known = &texts->site_names.items[site];
    if (!known->start)
        *known = escaped(texts, site_label(&texts->labels, texts->trace, site));
    return *known;
}

void write_dimension_value(struct writer *out, struct export_texts *texts, uint32_t row)
{
    union dimension_value value = texts->trace->dimensions.value[row];
    switch ((enum dimension_kind)texts->trace->dimensions.kind[row]) {
    case DIMENSION_TEXT:
        write_bytes(out, escaped_string(texts, (string_id)value.integer));
        break;
    case DIMENSION_INTEGER:
        write_integer(out, value.integer);
        break;
    case DIMENSION_REAL:
        write_real(out, value.real);
        break;
    case DIMENSION_BOOLEAN:
        write_text(out, value.integer ? "true" : "false");
        break;
    }
}
