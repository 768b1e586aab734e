#include "analyze/dimensions/catalog.h"

#include "analyze/dimensions/built_in.h"
#include "model/task_dimensions.h"

#include <stdio.h>

enum {
    LISTED_NAMES = 60
};

void catalog_free(struct catalog *catalog)
{
    VECTOR_EACH(entry, &catalog->entries) {
        free(entry->name);
        values_free(entry->values);
    }
    vector_free(&catalog->entries);
}

void catalog_add(struct catalog *catalog, const char *name, struct values *values)
{
    vector_push(&catalog->entries, (struct catalog_entry){memory_copy_text(name), values});
}

/* NULL if no slice has the dimension. */
static struct values *recorded_values(const struct trace *trace, string_id name)
{
    const struct dimensions *dimensions = &trace->dimensions;
    const struct slices *slices = &trace->slices;
    struct values *values = NULL;
    struct map seen[DIMENSION_BOOLEAN + 1] = {0};
    for (size_t row = 0; name && row < dimensions->count; row++) {
        if (dimensions->name[row] != name)
            continue;
        values = values ? values : values_new(NULL, slices->count);
        struct map *of_kind = &seen[dimensions->kind[row]];
        uint64_t bits = (uint64_t)dimensions->value[row].integer;
        value_id value = map_get(of_kind, bits);
        if (!value) {
            char digits[32];
            value = values_add_text(values, dimension_text(trace, row, digits));
            map_put(of_kind, bits, value);
        }
        values->of_key[slices_first_stay(slices, dimensions->slice[row])] = value;
    }
    for (int kind = 0; kind <= DIMENSION_BOOLEAN; kind++)
        map_free(&seen[kind]);
    for (slice_id slice = 0; values && slice < slices->count; slice++)
        if (slices->flags[slice] & SLICE_CONTINUED)
            values->of_key[slice] = values->of_key[slices_first_stay(slices, slice)];
    return values;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void drop_repeats(text_vector *sorted)
{
    size_t kept = 0;
    VECTOR_EACH(text, sorted)
        if (!kept || strcmp(*text, sorted->items[kept - 1]) != 0)
            sorted->items[kept++] = *text;
    sorted->count = kept;
}

text_vector catalog_names(const struct catalog *catalog)
{
    const struct trace *trace = catalog->trace;
    text_vector names = {0};
    bool *listed = memory_zeroed(trace->strings.texts.count + 1, sizeof *listed);
    listed[0] = true;
    for (size_t row = 0; row < trace->dimensions.count; row++) {
        string_id name = trace->dimensions.name[row];
        if (!listed[name] && !is_part_edge(trace, trace->dimensions.slice[row])) {
            listed[name] = true;
            vector_push(&names, trace_text(trace, name));
        }
    }
    VECTOR_EACH(entry, &catalog->entries)
        if (!built_in_find(entry->name))
            vector_push(&names, entry->name);
    vector_sort(&names, compare_texts);
    drop_repeats(&names);
    for (const struct built_in *built_in = built_ins; built_in->name; built_in++) {
        string_id name = string_find(&trace->strings, built_in->name + 1);
        vector_push(&names, built_in->name + !(name && listed[name]));
    }
    free(listed);
    return names;
}

static void reject_name(const struct catalog *catalog, const char *name, struct error *error)
{
    text_vector names = catalog_names(catalog);
    error_set(error, "there is no dimension '%.200s'; there are:", name);
    for (size_t i = 0; i < names.count; i++) {
        size_t used = strlen(error->message);
        if (i < LISTED_NAMES || built_in_find(names.items[i]))
            snprintf(error->message + used, sizeof error->message - used, "%s %.60s", i ? "," : "",
                     names.items[i]);
        else if (i == LISTED_NAMES)
            snprintf(error->message + used, sizeof error->message - used, ", ...");
    }
    vector_free(&names);
}

const struct values *catalog_find(struct catalog *catalog, const char *name, struct error *error)
{
    for (size_t i = catalog->entries.count; i--;)
        if (strcmp(catalog->entries.items[i].name, name) == 0)
            return catalog->entries.items[i].values;

    const struct trace *trace = catalog->trace;
    struct values *values = *name == '@' && built_in_find(name)
                                ? NULL
                                : recorded_values(trace, string_find(&trace->strings, name));
    const struct built_in *built_in = values ? NULL : built_in_find(name);
    if (built_in && !(values = built_in->compute(catalog)))
        error_set(error, "the trace has no task graph, so its critical path is unknown");
    else if (!values && is_context_dimension(name))
        error_set(error, "the trace has no %s contexts; record them with: strandprof run --stacks",
                  name);
    else if (!values)
        reject_name(catalog, name, error);
    else
        catalog_add(catalog, name, values);
    return values;
}
