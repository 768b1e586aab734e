/* Takes Chrome trace events into the model, each by its phase. */
#pragma once

#include "load/import/chrome/flow_ends.h"
#include "load/import/chrome/pairs.h"
#include "load/import/chrome/tracks.h"
#include "load/import/json/stream.h"

struct chrome_reader {
    struct import *import;
    struct json_stream stream;
    struct tracks tracks;
    struct pairs pairs;
    flow_end_vector flow_ends;
    struct {
        string_id id;
        size_t length;
    } last_category;
    bool has_events, is_timemory;
    uint64_t lacking_time, lacking_duration, other_phases; /* the events that were left out */
};

/* Returns false after damage. */
bool take_event(struct chrome_reader *reader, const struct json *object);
