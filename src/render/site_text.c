#include "render/site_text.h"

#include <ctype.h>

/* "org.example.Main.run" is "Main.run" beside its file's name. */
static const char *without_package(const char *name)
{
    const char *rest = name + strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    return rest != name && rest[-1] == '.' && isupper((unsigned char)*rest) ? rest : name;
}

const char *site_function(const struct trace *trace, const struct site *site)
{
    return without_package(trace_text(trace, site->function));
}

static const char *place_of(struct output *out, const struct trace *trace, const struct site *site)
{
    const char *function = site_function(trace, site);
    const char *address = trace_text(trace, site->address);
    const char *file = basename(trace_text(trace, site->file));
    if (site->line && *function)
        return arena_printf(&out->texts, "%s:%u (%s)", file, site->line, function);
    if (site->line)
        return arena_printf(&out->texts, "%s:%u", file, site->line);
    if (*function && *address)
        return arena_printf(&out->texts, "%s (%s)", function, address);
    return *function ? function : address;
}

const char *site_label(struct output *out, const struct trace *trace, site_id id)
{
    if (!id)
        return "main, outside any task";
    const struct site *site = &trace->sites.items[id];
    const char *name = trace_text(trace, site->name);
    const char *place = place_of(out, trace, site);
    bool is_class = site->traits & CLASS_KINDS;
    if (*name && *place)
        return arena_printf(&out->texts, "%s at %s", is_class ? without_package(name) : name,
                            place);
    return *name ? name : *place ? place : "(unnamed)";
}

const char *site_file(const struct trace *trace, site_id id)
{
    const struct site *site = &trace->sites.items[id];
    return id ? trace_text(trace, site->file ? site->file : site->address) : "main";
}

bool site_hint(struct output *out, const struct trace *trace, site_id site)
{
    const char *address = trace_text(trace, trace->sites.items[site].address);
    const char *offset = strrchr(address, '+');
    if (offset) {
        output_blank_line(out);
        output_line(out, STYLE_FAINT,
                    "For source lines, build %.*s with -g, or install its debug symbols.",
                    (int)(offset - address), address);
    }
    return offset;
}
