#include "adapt/call_sites/call_sites.h"

#include "adapt/call_sites/symbol_table.h"
#include "adapt/call_sites/unwinder.h"
#include "base/numbers.h"
#include "record/own_time.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PATH_MAX_FRAMES = 32,
    /* Headers have small frames. One beyond this may vary in size, and is not safe to step over. */
    PATH_MAX_STACK_BYTES = 16384,
    DISTANCE_MAX_BYTES = 21
};

struct memo call_paths;

struct unwinding {
    struct call_origin origin;
    const char *stack_limit, *last_stack;
    size_t count;
    struct stack_word words[PATH_MAX_FRAMES];
    const void *modules[PATH_MAX_FRAMES];
    struct call_path *path;
};

/* What the user's code is inlined into may have such a name too, so the reader decides. */
static bool is_library_function(const char *symbol)
{
    static const char *const namespaces[] = {"3tbb", "6__pstl", "St"};
    if (strncmp(symbol, "_Z", 2) != 0)
        return false;
    symbol += strspn(symbol, "_ZNKL");
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (strncmp(symbol, namespaces[i], strlen(namespaces[i])) == 0)
            return true;
    return false;
}

static bool is_runtime_module(const struct code_owner *owner)
{
    static const char *const files[] = {
        "libtbb",  "libstdc++.so", "libc++.so",  "libc.so",
        "libmpi_", "libmpich",     "libmpifort", "libstrandprof-adapters"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strncmp(basename(owner->path), files[i], strlen(files[i])) == 0)
            return true;
    return false;
}

/* Where the frame's callee saved the address, between the two stack pointers. */
static const char *slot_of(const void *return_address, const char *stack, const char *callee_stack)
{
#if defined(__aarch64__)
    /* Lazy binding leaves a copy at the top of the frame, which later calls do not write over. */
    for (const void *const *slot = (const void *const *)callee_stack; (const char *)slot < stack;
         slot++)
#else
    for (const void *const *slot = (const void *const *)stack - 1;
         (const char *)slot >= callee_stack; slot--)
#endif
        if (*slot == return_address)
            return (const char *)slot;
    return NULL;
}

static bool visit_frame(const void *return_address, const char *stack, void *argument)
{
    struct unwinding *unwinding = argument;
    const char *base = unwinding->origin.stack;
    if (stack < base)
        return true;
    const char *slot = base;
    if (stack > base)
        slot = stack < unwinding->stack_limit
                   ? slot_of(return_address, stack, unwinding->last_stack)
                   : NULL;
    if (!slot)
        return false;
    unwinding->last_stack = stack;

    struct code_owner owner;
    symbol_table_look_up((const char *)return_address - 1, &owner);
    if (is_runtime_module(&owner))
        return true;
    unwinding->modules[unwinding->count] = owner.module;
    unwinding->words[unwinding->count++] =
        (struct stack_word){(size_t)(slot - base), return_address};
    return is_library_function(owner.symbol) && unwinding->count < PATH_MAX_FRAMES;
}

static void unwind(void *argument)
{
    struct unwinding *unwinding = argument;
    unwinder_walk(visit_frame, unwinding);
    /* The innermost address is part of the key. */
    size_t first =
        unwinding->count && unwinding->words[0].return_address == unwinding->origin.caller;
    size_t depth = unwinding->count - first;
    struct call_path *path = malloc(sizeof *path + depth * sizeof *path->words);
    if (path) {
        path->depth = (uint32_t)depth;
        memcpy(path->words, unwinding->words + first, depth * sizeof *path->words);
    }
    unwinding->path = path;
}

/* Returns the outermost address. */
static const void *describe_frames(const struct unwinding *unwinding, char *callees)
{
    *callees = '\0';
    if (!unwinding->count)
        return unwinding->origin.caller;
    size_t last = unwinding->count - 1;
    const void *outermost = unwinding->words[last].return_address;
    for (size_t i = 0; i < last; i++)
        if (unwinding->modules[i] == unwinding->modules[last])
            callees += snprintf(callees, DISTANCE_MAX_BYTES + 1, "%td ",
                                (intptr_t)unwinding->words[i].return_address - (intptr_t)outermost);
    return outermost;
}

uint32_t call_site_define(struct spr_thread *thread, struct call_origin origin, uint64_t key,
                          const struct spr_site_kind *kind, struct spr_source source,
                          const char *stack_limit)
{
    struct unwinding unwinding = {.origin = origin,
                                  .stack_limit = origin.stack + PATH_MAX_STACK_BYTES,
                                  .last_stack = origin.stack};
    if (stack_limit > origin.stack && stack_limit < unwinding.stack_limit)
        unwinding.stack_limit = stack_limit;
    spr_on_own_time(thread, unwind, &unwinding);
    struct call_path *path = unwinding.path;
    if (!path)
        return 0;

    char callees[PATH_MAX_FRAMES * DISTANCE_MAX_BYTES];
    const void *address = describe_frames(&unwinding, callees);
    source.callees = callees;
    uint32_t site = spr_define_site(thread, path, kind, address, &source);
    /* Once the recording has stopped, any id will do that spares the next call this search. */
    path->site = site ? site : UINT32_MAX;
    memo_add(&call_paths, &path->entry, key);
    return site;
}
