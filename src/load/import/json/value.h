/* Reading parsed JSON. */
#pragma once

#include "load/import/json/parser.h"

#include <string.h>

/* Over the items of an array, or the members of an object. */
#define JSON_EACH(item, container)                                                                 \
    for (const struct json *item = (container) + 1; item != (container) + (container)->node_count; \
         item += item->node_count)

static inline bool text_is(struct json_text text, const char *word)
{
    return text.length == strlen(word) && memcmp(text.start, word, strlen(word)) == 0;
}

/* Empty for NULL, and for a null. */
static inline struct json_text text_of(const struct json *value)
{
    return value && value->type != JSON_NULL ? value->text : (struct json_text){"", 0};
}

/* Returns NULL if the member is missing, or if `object` is NULL or no object. */
const struct json *json_member(const struct json *object, const char *key);

/* These take a number, or a string that holds one, and return false for anything else. */
bool json_integer(const struct json *value, int64_t *integer);
/* From 0 to INT32_MAX. Tools that have only doubles may write it as 7.0. */
bool json_index(const struct json *value, uint32_t *index);
bool json_real(const struct json *value, double *real);
/* Exact, and rounded half away from zero. Also false beyond `max_ns` either way. */
bool json_microseconds(const struct json *value, int64_t max_ns, int64_t *ns);
