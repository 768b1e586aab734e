#include "record/text.h"

static size_t cut_to_fit(size_t length)
{
    return length < EVENT_MAX_TEXT_BYTES ? length : EVENT_MAX_TEXT_BYTES;
}

uint32_t spr_text(struct spr_thread *thread, const char *text, size_t length)
{
    length = cut_to_fit(length);
    uint64_t hash = hash_bytes(1, text, length);
    uint32_t slot = hash % TEXT_SLOTS;
    if (thread->text_hashes[slot] != hash && spr_enter(thread)) {
        spr_append_untimed(
            thread, (struct event){.code = EVENT_TEXT, .operand = {slot, length}, .text = text});
        thread->text_hashes[slot] = hash;
        spr_leave(thread);
    }
    return slot;
}

void spr_name_thread(struct spr_thread *thread, const char *name)
{
    spr_emit_event(thread, (struct event){.code = EVENT_THREAD_NAME,
                                          .operand = {cut_to_fit(strlen(name))},
                                          .text = name});
}
