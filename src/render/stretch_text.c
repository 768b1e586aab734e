#include "render/stretch_text.h"

/* A mark or a region has its file as the compiler was given it, and other sites have a full path.
 */
static bool in_one_file(const struct trace *trace, const struct site *a, const struct site *b)
{
    return a->line && b->line &&
           strcmp(basename(trace_text(trace, a->file)), basename(trace_text(trace, b->file))) == 0;
}

static const char *range_label(struct output *out, const struct trace *trace,
                               const struct stretch *stretch)
{
    const struct site *from = &trace->sites.items[stretch->from];
    const struct site *to = &trace->sites.items[stretch->to];
    if (stretch->from == stretch->to || (in_one_file(trace, from, to) && from->line == to->line))
        return arena_printf(&out->texts, "the code between calls at %s",
                            site_label(out, trace, stretch->from));
    if (!in_one_file(trace, from, to) || !from->function || from->function != to->function)
        return arena_printf(&out->texts, "%s to %s", site_label(out, trace, stretch->from),
                            site_label(out, trace, stretch->to));
    return arena_printf(&out->texts, "%s:%u %s %u (%s)", basename(trace_text(trace, from->file)),
                        from->line, to->line < from->line ? "round to" : "to", to->line,
                        site_function(trace, from));
}

static const char *start_label(struct output *out, const struct trace *trace,
                               const struct stretch *stretch)
{
    const char *task = stretch->site ? site_label(out, trace, stretch->site) : "main";
    const struct site *to = &trace->sites.items[stretch->to];
    if (!stretch->to || stretch->to == stretch->site)
        return stretch->to ? arena_printf(&out->texts, "the start of %s", task) : task;
    if (in_one_file(trace, &trace->sites.items[stretch->site], to))
        return arena_printf(&out->texts, "%s up to line %u", task, to->line);
    return arena_printf(&out->texts, "%s up to %s", task, site_label(out, trace, stretch->to));
}

static const char *ends_label(struct output *out, const struct trace *trace,
                              const struct stretch *stretch)
{
    if (!stretch->from)
        return start_label(out, trace, stretch);
    if (stretch->to)
        return range_label(out, trace, stretch);
    const char *task = stretch->site ? site_label(out, trace, stretch->site) : "main";
    const struct site *from = &trace->sites.items[stretch->from];
    if (in_one_file(trace, &trace->sites.items[stretch->site], from))
        return arena_printf(&out->texts, "%s after line %u", task, from->line);
    return arena_printf(&out->texts, "%s after %s", task, site_label(out, trace, stretch->from));
}

const char *stretch_label(struct output *out, const struct trace *trace,
                          const struct stretch *stretch)
{
    if (!stretch->region)
        return ends_label(out, trace, stretch);
    /* A region's start and end both have its site, and read as a task's own do. */
    if (stretch->from == stretch->region || stretch->to == stretch->region)
        return ends_label(
            out, trace,
            &(struct stretch){stretch->region, stretch->from == stretch->region ? 0 : stretch->from,
                              .to = stretch->to == stretch->region ? 0 : stretch->to});
    return arena_printf(&out->texts, "%s, in %s", ends_label(out, trace, stretch),
                        trace_text(trace, trace->sites.items[stretch->region].name));
}

static bool has_type(const struct trace *trace, site_id site, const char *type)
{
    return strcmp(trace_text(trace, trace->sites.items[site].type), type) == 0;
}

static bool is_commands_edge(const struct trace *trace, site_id site)
{
    return !site || (!trace->sites.items[site].line &&
                     (has_type(trace, site, "spawn") || has_type(trace, site, "child wait")));
}

const char *command_label(struct output *out, const struct trace *trace,
                          const struct stretch *stretch)
{
    return has_type(trace, stretch->site, "process") && is_commands_edge(trace, stretch->from) &&
                   is_commands_edge(trace, stretch->to)
               ? arena_printf(&out->texts, "the command `%s`",
                              site_label(out, trace, stretch->site))
               : NULL;
}
