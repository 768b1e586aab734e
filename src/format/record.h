/* Records hold what is said once rather than as time passes: sites, notes, symbols and the facts of
 * a run. A record is its kind, its numbers and its texts, each list after its length. A reader
 * takes fields that are absent as 0 or empty, and skips fields and kinds that it does not know. */
#pragma once

#include "base/site_traits.h"

#include <stddef.h>
#include <stdint.h>

enum record_kind {
    RECORD_SITE = 1,
    RECORD_NOTE,
    RECORD_COUNTER, /* number 0: its index in COUNTER events; text 0: its name */
    RECORD_SYMBOL,
    RECORD_FACT, /* number 0 or text 1: the value; text 0: its name */
};

/* The numbers and texts of RECORD_SITE, and of the RECORD_SYMBOL that resolves its address. */
enum {
    SITE_ID,
    SITE_ADDRESS_KIND,
    SITE_ADDRESS,
    SITE_LINE,
    SITE_TRAITS /* enum site_trait */
};
enum {
    SITE_TYPE,
    SITE_NAME,
    SITE_FILE,
    SITE_FUNCTION,
    SITE_MODULE,
    SITE_BUILD_ID,
    /* Return addresses further in on the stack, innermost first, which may hold the user's line as
     * inlined code: signed decimal distances from SITE_ADDRESS, each followed by a space. */
    SITE_CALLEES,
    SITE_CLASS /* a mangled C++ type that was made from the user's function */
};

/* Only a stack frame's symbol has a SITE_TYPE, and has the callers that it was inlined into. */
enum {
    SYMBOL_INLINED_IN = SITE_NAME
};

/* SITE_ADDRESS is as the module's ELF file has it, without the load bias. */
enum address_kind {
    ADDRESS_NONE,
    ADDRESS_RETURN,   /* just after the call that matters */
    ADDRESS_FUNCTION, /* the entry of a function, often one that the compiler outlined */
};

/* RECORD_NOTE: number 0 is one of these, and text 0 is for the user to read. */
enum recorded_note {
    RECORDED_RUNTIME,           /* the name of a runtime in use */
    RECORDED_CAVEAT,            /* a sentence on what was not recorded */
    RECORDED_DISCARDS_TASKS,    /* tasks that never begin were cancelled, and are no damage */
    RECORDED_EDGES_UNSEEN,      /* why the true span may be longer */
    RECORDED_SPAN_AS_SCHEDULED, /* why the edges depend on this run's timing */
    RECORDED_SPINNING_UNSEEN,   /* why some of the work may be waiting */
    RECORDED_ALWAYS_DIVISIBLE,  /* the events that say a strand is not may be wrong */
    RECORDED_PROCESS_TITLE,     /* tells this process from others of its program: "cc1 main.c" */
    RECORDED_UNMODELLED,        /* the name of a call between ranks that makes no edges */
};

enum {
    RECORD_NUMBERS = 5,
    RECORD_TEXTS = 8,
    RECORD_PADDING_BYTES = 10,
};

struct record {
    uint64_t kind;
    uint64_t number[RECORD_NUMBERS];
    const char *text[RECORD_TEXTS]; /* NULL is written as empty, and never read back */
};

/* At least as many bytes as record_encode() writes. */
size_t record_max_bytes(const struct record *record);
uint8_t *record_encode(uint8_t *out, const struct record *record);

/* Returns the record's end, or NULL if it is malformed. The texts point into the input.
 * RECORD_PADDING_BYTES after `end` must be readable. */
const uint8_t *record_decode(const uint8_t *in, const uint8_t *end, struct record *record);
