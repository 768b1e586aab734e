/* The user's place behind a call into a C++ library, which may lie under many frames of its
 * headers. The stack is unwound once for each path; after that, a few of its words tell which path
 * it is. */
#pragma once

#include "adapt/call_sites/memo.h"

struct call_origin {
    const void *caller;
    const char *stack; /* the caller's stack pointer */
};

/* Of the function that this is written in, which must not be inlined. */
#define CALL_ORIGIN ((struct call_origin){__builtin_return_address(0), __builtin_dwarf_cfa()})

struct call_path {
    struct memo_entry entry;
    uint32_t site, depth;
    struct stack_word {
        size_t offset; /* from the innermost caller's stack pointer */
        const void *return_address;
    } words[];
};

extern struct memo call_paths;

/* `key` is memo_key() of the caller and of whatever else tells sites apart. No frame at or above
 * `stack_limit` is looked at, unless that is NULL. */
uint32_t call_site_define(struct spr_thread *thread, struct call_origin origin, uint64_t key,
                          const struct spr_site_kind *kind, struct spr_source source,
                          const char *stack_limit);

/* Returns 0 until call_site_define() has been called with that key, on this path. */
SPR_INLINE uint32_t call_site_find(struct call_origin origin, uint64_t key)
{
    for (struct memo_entry *entry = memo_find(&call_paths, key); entry;
         entry = memo_skip_to(entry->next, key)) {
        const struct call_path *path = (const struct call_path *)entry;
        const struct stack_word *word = path->words;
        const struct stack_word *end = word + path->depth;
        while (word < end &&
               *(const void *const *)(origin.stack + word->offset) == word->return_address)
            word++;
        if (word == end)
            return path->site;
    }
    return 0;
}

SPR_INLINE uint32_t call_site(struct spr_thread *thread, struct call_origin origin,
                              const struct spr_site_kind *kind)
{
    uint64_t key = memo_key(origin.caller, kind);
    uint32_t site = call_site_find(origin, key);
    return SPR_UNLIKELY(!site)
               ? call_site_define(thread, origin, key, kind, (struct spr_source){0}, NULL)
               : site;
}
