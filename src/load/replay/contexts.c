#include "load/replay/contexts.h"

#include "model/task_dimensions.h"

#include <stdio.h>

struct stack {
    size_t count;
    site_id frames[CONTEXT_MAX_FRAMES]; /* innermost first */
};

static void parse_stack(struct stack *stack, const struct cursor *cursor, const char *list)
{
    stack->count = 0;
    for (char *end; stack->count < CONTEXT_MAX_FRAMES; list = end) {
        uint64_t id = strtoull(list, &end, 10);
        if (end == list)
            return;
        stack->frames[stack->count++] = recorded_site(cursor, id);
    }
}

/* The application's, in the innermost run of frames that no runtime's frame divides. */
static void select_frames(struct stack *kept, const struct stack *stack, const struct trace *trace)
{
    kept->count = 0;
    for (size_t i = 0; i < stack->count; i++) {
        uint32_t traits = trace->sites.items[stack->frames[i]].traits;
        if (traits & CODE_OF_RUNTIME && kept->count)
            return;
        if (stack->frames[i] && !(traits & (CODE_OF_LIBRARY | CODE_OF_RUNTIME)))
            kept->frames[kept->count++] = stack->frames[i];
    }
}

static void spell_frame(FILE *out, const struct trace *trace, const struct site *frame)
{
    const char *function = trace_text(trace, frame->function);
    fputs(trace_text(trace, frame->inlined_in), out);
    if (frame->line)
        fprintf(out, FRAME_FORMAT, function, basename(trace_text(trace, frame->file)), frame->line);
    else
        fputs(*function ? function : frame->address ? trace_text(trace, frame->address) : "?", out);
}

static string_id spell_stack(struct trace *trace, const struct stack *stack, bool as_signatures)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = stack->count; i--;) {
        const struct site *frame = &trace->sites.items[stack->frames[i]];
        if (as_signatures)
            fprintf(out, "%s!", trace_text(trace, frame->name));
        else
            spell_frame(out, trace, frame);
        if (i && !as_signatures)
            fputs(FRAME_SEPARATOR, out);
    }
    fclose(out);
    string_id spelt = string_intern(&trace->strings, length ? text : "(outside the application)");
    free(text);
    return spelt;
}

static struct context new_context(struct replay *replay, const struct cursor *cursor,
                                  const char *list)
{
    struct trace *trace = replay->trace;
    struct stack all;
    struct stack kept;
    parse_stack(&all, cursor, list);
    select_frames(&kept, &all, trace);
    site_id caller = kept.count ? kept.frames[0] : 0;
    bool as_signatures =
        replay->options->keep_objects && all.count && trace->sites.items[all.frames[0]].name;
    return (struct context){spell_stack(trace, as_signatures ? &all : &kept, as_signatures),
                            caller};
}

struct context context_of(struct contexts *contexts, struct replay *replay,
                          const struct cursor *cursor, string_id list)
{
    uint64_t key = (uint64_t)cursor->process->id << 32 | list;
    uint32_t number = map_get(&contexts->by_list, key);
    if (!number) {
        vector_push(&contexts->known, new_context(replay, cursor, trace_text(replay->trace, list)));
        number = (uint32_t)contexts->known.count;
        map_put(&contexts->by_list, key, number);
    }
    return contexts->known.items[number - 1];
}

/* Where the part of the context that gives way to the site begins: the site's function, if that is
 * in the innermost frame. */
static size_t length_before(const struct trace *trace, struct context context,
                            const struct site *site)
{
    const char *text = trace_text(trace, context.text);
    const struct site *frame = &trace->sites.items[context.caller];
    char *start = memory_printf("%s (", trace_text(trace, site->function));
    size_t frames_left = 1;
    for (const char *at = trace_text(trace, frame->inlined_in); (at = strstr(at, FRAME_SEPARATOR));
         at++)
        frames_left++;
    size_t length = strlen(text);
    for (size_t at = length; frames_left && at--;) {
        size_t gap = strlen(FRAME_SEPARATOR);
        if (at && (at < gap || strncmp(text + at - gap, FRAME_SEPARATOR, gap) != 0))
            continue;
        frames_left--;
        if (strncmp(text + at, start, strlen(start)) == 0) {
            length = at ? at - gap : 0;
            break;
        }
    }
    free(start);
    return length;
}

string_id context_ending_at(struct contexts *contexts, struct trace *trace, struct context context,
                            site_id site_number)
{
    const struct site *site = &trace->sites.items[site_number];
    if (!site->line || !site->function)
        return context.text;
    uint64_t key = (uint64_t)context.text << 32 | site_number;
    if (!map_get(&contexts->by_ending, key)) {
        int length = (int)length_before(trace, context, site);
        char *text = memory_printf("%.*s%s" FRAME_FORMAT, length, trace_text(trace, context.text),
                                   length ? FRAME_SEPARATOR : "", trace_text(trace, site->function),
                                   basename(trace_text(trace, site->file)), site->line);
        map_put(&contexts->by_ending, key, string_intern(&trace->strings, text));
        free(text);
    }
    return map_get(&contexts->by_ending, key);
}

void contexts_free(struct contexts *contexts)
{
    vector_free(&contexts->known);
    map_free(&contexts->by_list);
    map_free(&contexts->by_ending);
}
