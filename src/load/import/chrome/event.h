/* The fields of one Chrome trace event. */
#pragma once

#include "load/import/json/value.h"

/* The commonest first. */
#define EVENT_FIELDS(X)                                                                            \
    X(ph)                                                                                          \
    X(ts)                                                                                          \
    X(pid)                                                                                         \
    X(tid)                                                                                         \
    X(dur)                                                                                         \
    X(cat)                                                                                         \
    X(name)                                                                                        \
    X(args)                                                                                        \
    X(id)                                                                                          \
    X(id2)                                                                                         \
    X(scope)                                                                                       \
    X(bp)                                                                                          \
    X(bind_id)                                                                                     \
    X(flow_in)                                                                                     \
    X(flow_out)
#define EVENT_FIELD_(field) const struct json *field;

/* A field that is missing or null is NULL. */
struct event {
    const struct json *whole;
    EVENT_FIELDS(EVENT_FIELD_)
};

struct event event_of(const struct json *object);

/* The id, from `id` or `id2`; NULL if there is none. */
const struct json *event_id(const struct event *event);

/* Equal for the events of one flow or async track: a hash of the category, scope and id, of the
 * process if the id is local to it, and of the name if that is asked for. */
uint64_t event_key(const struct event *event, bool with_name);
