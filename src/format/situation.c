#include "format/situation.h"

#include <stddef.h>

_Static_assert((SITUATION_TASKS + SITUATION_REGIONS + 3) * SITUATION_NAME_BYTES +
                       SITUATION_TASKS * 64 + (SITUATION_REGIONS + 3) * 2 * VARINT_MAX_BYTES <=
                   SITUATION_MAX_BYTES,
               "the longest situation fits");

void situation_reset(struct situation *situation)
{
    memset(situation, 0, offsetof(struct situation, tasks[1]));
}

/* One description serves both directions: `out` is set to write, and `in` to read. */
struct coder {
    uint8_t *out;
    const uint8_t *in, *end;
};

static uint64_t code_number(struct coder *coder, uint64_t value)
{
    if (coder->out)
        coder->out = varint_put(coder->out, value);
    else if (coder->in && coder->in <= coder->end)
        coder->in = varint_get(coder->in, &value);
    return value;
}

#define CODE(field) ((field) = (__typeof__(field))code_number(coder, field))

static void code_name(struct coder *coder, struct situation_name *name)
{
    uint64_t length = code_number(coder, coder->out ? strlen(name->text) : 0);
    if (coder->out) {
        coder->out = mempcpy(coder->out, name->text, length);
    } else if (coder->in <= coder->end && length <= (uint64_t)(coder->end - coder->in)) {
        situation_set_name(name, (const char *)coder->in, length);
        coder->in += length;
    } else {
        coder->in = coder->end + 1;
    }
}

static void code_task(struct coder *coder, struct open_task *task, struct situation_name *name)
{
    CODE(task->id);
    CODE(task->count);
    CODE(task->site);
    CODE(task->outer_regions);
    CODE(task->outer_activity);
    CODE(task->flags);
    CODE(task->create_flags);
    CODE(task->groups);
    if (task->flags & OPEN_MEMBER) {
        CODE(task->steps);
        CODE(task->loop_site);
    }
    if (task->flags & OPEN_HAS_TEAM) {
        CODE(task->team);
        CODE(task->team_site);
    }
    if (task->flags & OPEN_NAMED)
        code_name(coder, name);
}

static void code_situation(struct coder *coder, struct situation *situation)
{
    CODE(situation->role);
    CODE(situation->activity);
    CODE(situation->is_in_call);
    CODE(situation->call_site);
    CODE(situation->depth);
    CODE(situation->region_depth);
    CODE(situation->regions_begun);
    code_name(coder, &situation->thread_name);
    code_name(coder, &situation->executor);
    situation->label = (uint16_t)(code_number(coder, situation->label) % (TEXT_SLOTS + 1));
    if (situation->label)
        code_name(coder, &situation->texts[situation->label - 1]);
    for (uint32_t i = 0; i <= situation->depth && i < SITUATION_TASKS; i++)
        code_task(coder, &situation->tasks[i], &situation->task_names[i]);
    for (uint32_t i = 0; i < situation->region_depth && i < SITUATION_REGIONS; i++) {
        CODE(situation->regions[i].site);
        CODE(situation->regions[i].number);
        if (situation->regions[i].site & REGION_IS_NAMED)
            code_name(coder, &situation->region_names[i]);
    }
}

bool situation_decode(const uint8_t *in, const uint8_t *end, struct situation *situation)
{
    struct coder coder = {.in = in, .end = end};
    code_situation(&coder, situation);
    return coder.in == end;
}

uint8_t *situation_put_event(uint8_t *out, struct situation *situation)
{
    /* The length takes three bytes whatever it is, so that the text can be written first. */
    uint8_t *text = out + 4;
    struct coder coder = {.out = text};
    code_situation(&coder, situation);
    size_t length = (size_t)(coder.out - text);
    const uint8_t head[] = {EVENT_SITUATION, (uint8_t)(length | 0x80),
                            (uint8_t)(length >> 7 | 0x80), (uint8_t)(length >> 14)};
    memcpy(out, head, sizeof head);
    return text + length;
}
