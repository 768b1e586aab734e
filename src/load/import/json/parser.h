/* simdjson, for C. Numbers stay text, since a double cannot hold a time in nanoseconds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    JSON_MAX_DEPTH = 200
};

enum json_type {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER, /* not yet checked; may be NaN or Infinity, which Python writes */
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
};

/* Has no terminating zero. */
struct json_text {
    const char *start;
    size_t length;
};

/* A value. What it holds follows it, depth first. */
struct json {
    struct json_text key;
    struct json_text text; /* a string's content; of any other value, its source */
    uint32_t node_count;   /* with itself */
    uint32_t offset;       /* in what was parsed */
    enum json_type type;
};

struct json_fault {
    size_t offset; /* 0 if unknown */
    const char *cause;
};

static inline bool json_is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

struct json_parser *json_parser_create(void);
void json_parser_free(struct json_parser *parser);

/* Parses values with commas between them, and returns them as an array that lasts until the next
 * call. Returns NULL on failure. */
const struct json *json_parse_list(struct json_parser *parser, const char *text, size_t length,
                                   struct json_fault *fault);

#ifdef __cplusplus
}
#endif
