/* Whose call this is. Runtimes and allocators are built on threads and locks, and their calls say
 * nothing about the program. Finding out takes no lock. */
#pragma once

#include "adapt/libc/paused_call.h"

enum code_owner {
    OWNER_UNKNOWN,
    OWNER_PROGRAM,
    OWNER_CXX_LIBRARY, /* calls on the program's behalf */
    OWNER_RUNTIME,
    OWNER_COUNT,
};

enum {
    CODE_PAGE_BITS = 12,
    KNOWN_CODE_PAGES = 1024,
};

/* Each is a page's tag plus its owner. */
__attribute__((visibility("hidden"))) extern _Atomic uint64_t known_code_pages[KNOWN_CODE_PAGES];

enum code_owner code_owner_look_up(const void *address);

SPR_INLINE _Atomic uint64_t *code_page_entry(const void *address)
{
    return &known_code_pages[((uintptr_t)address >> CODE_PAGE_BITS) % KNOWN_CODE_PAGES];
}

SPR_INLINE uint64_t code_page_tag(const void *address)
{
    uint64_t generation = atomic_load_explicit(&spr_sites.generation, memory_order_relaxed);
    return (((uintptr_t)address >> CODE_PAGE_BITS) + (generation << 44)) * OWNER_COUNT;
}

SPR_INLINE enum code_owner code_owner(const void *address)
{
    uint64_t owner = atomic_load_explicit(code_page_entry(address), memory_order_relaxed) -
                     code_page_tag(address);
    return SPR_UNLIKELY(owner >= OWNER_COUNT) ? code_owner_look_up(address)
                                              : (enum code_owner)owner;
}

/* The calling thread if the call is the program's own, and NULL if it is to pass unrecorded. */
SPR_INLINE struct spr_thread *program_thread(const void *caller)
{
    struct spr_thread *thread = recorded_thread();
    return thread && !thread->in_runtime && code_owner(caller) != OWNER_RUNTIME ? thread : NULL;
}
