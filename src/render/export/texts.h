/* A trace's text as an export needs it. Each piece is escaped once, when it is first wanted. */
#pragma once

#include "model/trace.h"
#include "render/export/writer.h"
#include "render/output.h"

typedef VECTOR(struct bytes) bytes_vector;

/* Set the first two fields, and leave the rest zero. */
struct export_texts {
    const struct trace *trace;
    void (*escape)(FILE *file, const char *text);
    bytes_vector strings, site_names;
    struct output labels;
};

void export_texts_free(struct export_texts *texts);

/* For formats that take any UTF-8. */
void escape_only_bad_bytes(FILE *file, const char *text);

/* Results last until the texts are freed. */
struct bytes escaped(struct export_texts *texts, const char *text);
struct bytes escaped_string(struct export_texts *texts, string_id id);
/* The name that the user gave, or else the place. */
struct bytes escaped_site_name(struct export_texts *texts, site_id site);

/* Of that row of the trace's dimensions. */
void write_dimension_value(struct writer *out, struct export_texts *texts, uint32_t row);
