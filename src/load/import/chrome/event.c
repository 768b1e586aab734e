#include "load/import/chrome/event.h"

#include "base/hash.h"

#define TAKE_FIELD(field)                                                                          \
    if (text_is(member->key, #field)) {                                                            \
        event.field = member;                                                                      \
        continue;                                                                                  \
    }

struct event event_of(const struct json *object)
{
    struct event event = {.whole = object};
    JSON_EACH(member, object) {
        if (member->type == JSON_NULL)
            continue;
        EVENT_FIELDS(TAKE_FIELD)
    }
    return event;
}

const struct json *event_id(const struct event *event)
{
    const struct json *local = json_member(event->id2, "local");
    return event->id ? event->id : local ? local : json_member(event->id2, "global");
}

static uint64_t hash_value(uint64_t seed, const struct json *value)
{
    struct json_text text = text_of(value);
    return hash_bytes(seed, text.start, text.length);
}

uint64_t event_key(const struct event *event, bool with_name)
{
    uint64_t key = hash_value(hash_value(hash_value(0, event->cat), event->scope), event_id(event));
    if (json_member(event->id2, "local"))
        key = hash_value(key, event->pid);
    return with_name ? hash_value(key, event->name) : key;
}
