/* The user's place behind a call into oneTBB, which may lie under many frames of its headers. The
 * stack is unwound once for each path; after that, a few of its words tell which path it is. */
#pragma once

#include "adapt/tbb/memo.h"
#include "adapt/tbb/runtime.h"

enum {
    PATH_MAX_FRAMES = 32
};

struct call_path {
    struct memo_entry entry;
    uint32_t site, depth;
    struct stack_word {
        size_t offset; /* from the innermost caller's stack pointer */
        const void *return_address;
    } words[];
};

extern struct memo tbb_call_paths;

uint32_t tbb_define_call_site(struct tbb_call call, uint64_t key, const struct spr_site_kind *kind,
                              struct spr_source source);

/* Returns 0 until tbb_define_call_site() has been called with that key, on this path. */
SPR_INLINE uint32_t tbb_find_call_site(struct tbb_call call, uint64_t key)
{
    for (struct memo_entry *entry = memo_find(&tbb_call_paths, key); entry;
         entry = memo_skip_to(entry->next, key)) {
        const struct call_path *path = (const struct call_path *)entry;
        const struct stack_word *word = path->words;
        const struct stack_word *end = word + path->depth;
        while (word < end &&
               *(const void *const *)(call.stack + word->offset) == word->return_address)
            word++;
        if (word == end)
            return path->site;
    }
    return 0;
}

SPR_INLINE uint32_t tbb_call_site(struct tbb_call call, const struct spr_site_kind *kind)
{
    uint64_t key = memo_key(call.caller, kind);
    uint32_t site = tbb_find_call_site(call, key);
    return SPR_UNLIKELY(!site) ? tbb_define_call_site(call, key, kind, (struct spr_source){0})
                               : site;
}
