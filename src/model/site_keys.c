#include "model/site_keys.h"

static uint64_t hash_site(const struct trace *trace, const struct site *site)
{
    uint64_t key = hash_text(site->line, trace_text(trace, site->type));
    key = hash_text(key, trace_text(trace, site->name));
    key = hash_text(key, trace_text(trace, site->file));
    key = hash_text(key, trace_text(trace, site->address));
    return site->line ? key : hash_text(key, trace_text(trace, site->function));
}

uint64_t site_key_of(struct site_keys *keys, site_id site)
{
    for (size_t next = keys->known.count; next <= site; next++)
        vector_push(&keys->known, hash_site(keys->trace, &keys->trace->sites.items[next]));
    return keys->known.items[site];
}

uint64_t stretch_key_of(struct site_keys *keys, struct stretch stretch)
{
    uint64_t key = site_key_of(keys, stretch.site);
    key = hash_combine(key, site_key_of(keys, stretch.from));
    key = hash_combine(key, site_key_of(keys, stretch.to));
    return hash_combine(key, site_key_of(keys, stretch.region));
}
