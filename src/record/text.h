/* Text that is known only at run time. It goes into the thread's stream, and a fixed number of
 * slots remember what was sent lately, so memory does not grow with the number of strings. */
#pragma once

#include "record/thread.h"

/* Returns the slot that stands for the text until another text takes it, which the very next call
 * may do. Text past EVENT_MAX_TEXT_BYTES is cut. */
SPR_EXPORT uint32_t spr_text(struct spr_thread *thread, const char *text, size_t length);

SPR_INLINE uint32_t text_slot_of(uint64_t hash)
{
    return (uint32_t)(hash / (UINT64_MAX / TEXT_SLOTS + 1));
}

/* From inside spr_enter(): makes the slot stand for the text, which `hash` identifies. */
void text_send(struct spr_thread *thread, uint32_t slot, uint64_t hash, const char *text,
               size_t length);

SPR_EXPORT void spr_name_thread(struct spr_thread *thread, const char *name);
