#include "analyze/dimensions/derive.h"

#include "analyze/dimensions/pattern.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>

struct derivation {
    const struct slices *slices;
    const struct values *from;
    char *argument; /* or NULL */
    struct values *to;
    value_id *renamed; /* for each of `from`'s values, what it becomes in `to` */
};

static void rename_slices(struct derivation *d)
{
    for (slice_id slice = 0; slice < d->slices->count; slice++)
        d->to->of_key[slice] = d->renamed[value_at(d->from, slice)];
}

static void keep_values(struct derivation *d)
{
    for (value_id value = 1; value < d->from->numbers.count; value++)
        d->renamed[value] =
            values_add(d->to, value_text(d->from, value), d->from->numbers.items[value]);
}

struct edge {
    const char *text;
    double number;
};

static value_id bucket_between(struct values *to, const struct edge *edges, size_t count,
                               double number)
{
    size_t passed = 0;
    while (passed < count && number >= edges[passed].number)
        passed++;
    if (!passed)
        return values_add_printed(to, -INFINITY, "under %s", edges[0].text);
    const struct edge *lower = &edges[passed - 1];
    return passed == count
               ? values_add_printed(to, lower->number, "%s and over", lower->text)
               : values_add_printed(to, lower->number, "%s to %s", lower->text, lower[1].text);
}

static value_id bucket_by_decade(struct values *to, double number)
{
    if (number < 1)
        return values_add(to, "under 1", -INFINITY);
    double lower = 1;
    while (lower * 10 <= number)
        lower *= 10;
    return values_add_printed(to, lower, "%.15g to %.15g", lower, lower * 10);
}

static bool bucket(struct derivation *d, struct error *error)
{
    VECTOR(struct edge) edges = {0};
    bool ok = true;
    for (char *text; ok && (text = strsep(&d->argument, ","));) {
        struct edge edge = {text + strspn(text, " "), number_from_text(text)};
        ok = edge.number > (edges.count ? vector_last(&edges).number : -INFINITY) ||
             error_set(error, "the edges are rising numbers, and '%s' is not one", text);
        vector_push(&edges, edge);
    }
    for (value_id value = 1; ok && value < d->from->numbers.count; value++) {
        double number = d->from->numbers.items[value];
        if (!isnan(number))
            d->renamed[value] = edges.count
                                    ? bucket_between(d->to, edges.items, edges.count, number)
                                    : bucket_by_decade(d->to, number);
    }
    vector_free(&edges);
    rename_slices(d);
    return ok;
}

static bool match(struct derivation *d, struct error *error)
{
    regex_t pattern;
    if (!d->argument)
        return error_set(error, "match needs a regular expression after the dimension");
    if (!pattern_compile(&pattern, d->argument, error))
        return false;
    for (value_id value = 1; value < d->from->numbers.count; value++) {
        const char *text = value_text(d->from, value);
        regmatch_t found[2];
        const regmatch_t *kept = &found[pattern.re_nsub > 0];
        if (regexec(&pattern, text, COUNT_OF(found), found, 0) != 0 || kept->rm_so < 0)
            continue;
        char *capture = memory_printf("%.*s", kept->rm_eo - kept->rm_so, text + kept->rm_so);
        d->renamed[value] = values_add_text(d->to, capture);
        free(capture);
    }
    regfree(&pattern);
    rename_slices(d);
    return true;
}

value_id *ancestors_values(const struct slices *slices, const struct values *values)
{
    value_id *found = memory_zeroed(slices->count, sizeof *found);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        slice_id parent = slices->parent[slice];
        if (parent != NO_ID)
            found[slice] = value_at(values, parent) ? value_at(values, parent) : found[parent];
    }
    return found;
}

static void look_upwards(struct derivation *d, bool own_comes_first)
{
    keep_values(d);
    value_id *above = ancestors_values(d->slices, d->from);
    for (slice_id slice = 0; slice < d->slices->count; slice++) {
        value_id own = own_comes_first ? value_at(d->from, slice) : NO_VALUE;
        d->to->of_key[slice] = d->renamed[own ? own : above[slice]];
    }
    free(above);
}

static bool ancestor(struct derivation *d, struct error *error)
{
    (void)error;
    look_upwards(d, false);
    return true;
}

static bool inherit(struct derivation *d, struct error *error)
{
    (void)error;
    look_upwards(d, true);
    return true;
}

struct child_value {
    slice_id parent;
    value_id value;
};

static int compare_children(const void *left, const void *right, void *values)
{
    const struct child_value *a = left;
    const struct child_value *b = right;
    if (a->parent != b->parent)
        return COMPARE(a->parent, b->parent);
    return a->value == b->value ? 0 : values_compare(values, a->value, b->value);
}

/* Returns the end of the parent's children. */
static const struct child_value *add_set(struct derivation *d, const struct child_value *first,
                                         const struct child_value *end)
{
    VECTOR(char) text = {0};
    const struct child_value *child = first;
    for (; child < end && child->parent == first->parent; child++) {
        if (child > first && child->value == child[-1].value)
            continue;
        const char *value = value_text(d->from, child->value);
        vector_reserve(&text, text.count + strlen(value) + sizeof ", }");
        text.count +=
            (size_t)sprintf(text.items + text.count, "%s%s}", text.count ? ", " : "{", value) - 1;
    }
    d->to->of_key[first->parent] = values_add(d->to, text.items, NAN);
    vector_free(&text);
    return child;
}

static bool children(struct derivation *d, struct error *error)
{
    (void)error;
    const struct slices *slices = d->slices;
    VECTOR(struct child_value) all = {0};
    value_id empty = values_add(d->to, "{}", NAN);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        d->to->of_key[slice] = empty;
        if (slices->parent[slice] != NO_ID && slices->kind[slice] != SLICE_WITHDRAWN &&
            value_at(d->from, slice))
            vector_push(&all, (struct child_value){slices_first_stay(slices, slices->parent[slice]),
                                                   value_at(d->from, slice)});
    }
    if (all.count) {
        qsort_r(all.items, all.count, sizeof *all.items, compare_children, (void *)d->from);
        for (const struct child_value *next = all.items, *end = next + all.count; next < end;)
            next = add_set(d, next, end);
    }
    for (slice_id slice = 0; slice < slices->count; slice++)
        d->to->of_key[slice] = d->to->of_key[slices_first_stay(slices, slice)];
    vector_free(&all);
    return true;
}

static const struct function {
    const char *name;
    bool (*compute)(struct derivation *d, struct error *error);
    bool takes_argument;
} functions[] = {
    {"bucket", bucket, true},    {"match", match, true},        {"ancestor", ancestor, false},
    {"inherit", inherit, false}, {"children", children, false},
};

/* Cuts `rest` to pieces. */
static bool derive_parsed(struct catalog *catalog, char *rest, struct error *error)
{
    const char *name = strsep(&rest, "=");
    const char *function_name = strsep(&rest, "(");
    if (!*name || !rest || !*rest || rest[strlen(rest) - 1] != ')')
        return error_set(error,
                         "a definition is NAME=FUNCTION(DIMENSION), such as size=bucket(bytes)");
    rest[strlen(rest) - 1] = '\0';
    const struct function *function = NULL;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        function = strcmp(functions[i].name, function_name) == 0 ? &functions[i] : function;
    if (!function)
        return error_set(
            error, "the functions are bucket, match, ancestor, inherit and children, not '%s'",
            function_name);
    const struct values *from = catalog_find(catalog, strsep(&rest, ","), error);
    if (!from)
        return false;
    if (rest && !function->takes_argument)
        return error_set(error, "%s takes one dimension and nothing more", function->name);

    const struct slices *slices = &catalog->trace->slices;
    struct derivation d = {slices, from, rest, values_new(NULL, slices->count),
                           memory_zeroed(from->numbers.count, sizeof(value_id))};
    bool ok = function->compute(&d, error);
    free(d.renamed);
    if (ok)
        catalog_add(catalog, name, d.to);
    else
        values_free(d.to);
    return ok;
}

bool derive_dimension(struct catalog *catalog, const char *definition, struct error *error)
{
    char *copy = memory_copy_text(definition);
    bool ok = derive_parsed(catalog, copy, error) || error_add_context(error, "%.200s", definition);
    free(copy);
    return ok;
}
