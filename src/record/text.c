#include "record/text.h"

static size_t cut_to_fit(size_t length)
{
    return length < EVENT_MAX_TEXT_BYTES ? length : EVENT_MAX_TEXT_BYTES;
}

uint32_t spr_text(struct spr_thread *thread, const char *text, size_t length)
{
    uint64_t hash = hash_bytes(1, text, cut_to_fit(length));
    uint32_t slot = text_slot_of(hash);
    if (thread->text_hashes[slot] != hash && spr_enter(thread)) {
        text_send(thread, slot, hash, text, length);
        spr_leave(thread);
    }
    return slot;
}

void text_send(struct spr_thread *thread, uint32_t slot, uint64_t hash, const char *text,
               size_t length)
{
    spr_append_untimed(
        thread,
        (struct event){.code = EVENT_TEXT, .operand = {slot, cut_to_fit(length)}, .text = text});
    thread->text_hashes[slot] = hash;
}

void spr_name_thread(struct spr_thread *thread, const char *name)
{
    spr_emit_event(thread, (struct event){.code = EVENT_THREAD_NAME,
                                          .operand = {cut_to_fit(strlen(name))},
                                          .text = name});
}
