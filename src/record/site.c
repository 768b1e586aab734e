#include "record/site.h"

#include "record/checkpoint.h"
#include "record/process.h"
#include "record/process_file.h"

#include <errno.h>
#include <strandprof/switch.h>

enum {
    KEY_BEING_FILLED = 1
};

struct site_table spr_sites;

void spr_forget_sites(void)
{
    spr_sites.generation++;
}

void sp_call_unloading(void)
{
    spr_forget_sites();
}

/* Two threads may define one site at once. Both ids stand, and the reader merges them. */
static void remember(uint64_t key, uint32_t id)
{
    uint32_t generation = spr_sites.generation;
    struct site_entry *entry = &spr_sites.entries[key >> (64 - SITE_TABLE_BITS)];
    for (unsigned probes = SITE_PROBES; probes; probes--, entry++) {
        uint64_t old_key = entry->key;
        bool vacant = !old_key || (old_key != KEY_BEING_FILLED && entry->generation != generation);
        if (vacant && atomic_compare_exchange_strong(&entry->key, &old_key, KEY_BEING_FILLED)) {
            entry->id = id;
            entry->generation = generation;
            entry->key = key;
            return;
        }
    }
}

static uint32_t define(struct spr_thread *thread, const void *identity,
                       const struct spr_site_kind *kind, const void *address,
                       const struct spr_source *source)
{
    uint32_t id = ++spr_sites.last_id;
    struct record record = {RECORD_SITE, {[SITE_ID] = id}, {[SITE_TYPE] = kind->type}};
    if (source) {
        record.number[SITE_LINE] = source->line;
        record.number[SITE_TRAITS] = source->traits;
        record.text[SITE_NAME] = source->name;
        record.text[SITE_FILE] = source->file;
        record.text[SITE_FUNCTION] = source->function;
        record.text[SITE_CALLEES] = source->callees;
        record.text[SITE_CLASS] = source->class_name;
    }

    struct module *module = &thread->module;
    if (module->generation != spr_sites.generation) {
        module->generation = spr_sites.generation;
        module->end = 0;
    }
    if (address && spr_module_find(module, (uintptr_t)address)) {
        record.number[SITE_ADDRESS_KIND] = kind->address_kind;
        record.number[SITE_ADDRESS] = (uintptr_t)address - module->bias;
        record.text[SITE_MODULE] = module->path;
        record.text[SITE_BUILD_ID] = module->build_id;
    }
    process_file_append_record(&record);
    remember(site_key(identity, kind), id);
    return id;
}

uint32_t spr_find_or_define_site(struct spr_thread *thread, const void *address,
                                 const struct spr_site_kind *kind)
{
    uint32_t id = site_find(address, kind);
    if (id || spr_has_withdrawn())
        return id;
    int saved_errno = errno;
    id = define(thread, address, kind, address, NULL);
    errno = saved_errno;
    return id;
}

uint32_t spr_define_site(struct spr_thread *thread, const void *identity,
                         const struct spr_site_kind *kind, const void *address,
                         const struct spr_source *source)
{
    if (!thread->chunk || process_file_stopped() || !spr_enter(thread))
        return 0;
    int saved_errno = errno;
    bool is_timed = thread->phase != PHASE_STOPPED;
    struct open_checkpoint open = {0};
    if (is_timed)
        open = checkpoint_open(thread, clock_read_ticks(thread->use_processor_clock));
    uint32_t id = define(thread, identity, kind, address, source);
    open.took_long = true;
    if (is_timed)
        checkpoint_close(thread, &open);
    errno = saved_errno;
    spr_leave(thread);
    return id;
}
