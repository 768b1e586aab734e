#include "record/task_facts.h"

#include "record/text.h"

#include <stdlib.h>

enum {
    FRAME_MAX_BYTES = 11
};

stack_recorder *_Atomic spr_stack_recorder;

void spr_context(struct spr_thread *thread, enum context_moment moment, const uint32_t *frames,
                 size_t count)
{
    char text[CONTEXT_MAX_FRAMES * FRAME_MAX_BYTES];
    char *start = text + sizeof text;
    for (size_t i = count < CONTEXT_MAX_FRAMES ? count : CONTEXT_MAX_FRAMES; i--;) {
        *--start = ' ';
        uint32_t rest = frames[i];
        do
            *--start = (char)('0' + rest % 10);
        while (rest /= 10);
    }
    spr_emit(thread, EVENT_CONTEXT, moment,
             spr_text(thread, start, (size_t)(text + sizeof text - start)));
}

bool spr_take_over_stacks(void)
{
    spr_stack_recorder = NULL;
    const char *wanted = secure_getenv(ENV_STACKS);
    return wanted && *wanted;
}
