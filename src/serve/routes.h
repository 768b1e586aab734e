/* The routes of docs/viewer-routes.md, apart from HTTP. Any thread may call these. */
#pragma once

#include "serve/viewer.h"

enum status {
    STATUS_OK = 200,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_CHANGED = 409,
    STATUS_TOO_LARGE = 413,
    STATUS_CANNOT_ANSWER = 422,
    STATUS_BROKEN = 500,
};

enum {
    MOST_BUCKETS = 50000 /* in one reply, over all its rows */
};

struct parameter {
    const char *name, *value; /* decoded; the value of a flag is "" */
};

struct query {
    const char *route; /* without "/api/" */
    const struct parameter *parameters;
    size_t count;
    int socket; /* an analysis stops when its other end is closed; or -1 */
};

struct reply {
    enum status status;
    char *json; /* release with free() */
    size_t length;
};

struct reply route_answer(struct viewer *viewer, const struct query *query);
/* Opens a file from viewer_new_file(). */
struct reply route_open_upload(struct viewer *viewer, const char *path);
__attribute__((format(printf, 2, 3))) struct reply reply_of_failure(enum status status,
                                                                    const char *format, ...);

/* The verbs that are routes. NULL ends the list. */
extern const char *const analysis_routes[];
