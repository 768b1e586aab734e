/* Numbers that name a site or a stretch in every run of one program, as ids do not. */
#pragma once

#include "model/graph.h"
#include "model/trace.h"

/* Set `trace`, which may still be loading. Release it with vector_free(&keys->known). */
struct site_keys {
    const struct trace *trace;
    VECTOR(uint64_t) known;
};

uint64_t site_key_of(struct site_keys *keys, site_id site);
uint64_t stretch_key_of(struct site_keys *keys, struct stretch stretch);
