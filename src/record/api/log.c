#include "record/api/log.h"

#include "record/api/hooks.h"
#include "record/api/modes.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

struct filter {
    struct filter *replaced; /* another thread may still be reading it */
    char terms[];            /* a dimension and a pattern in turn, and then an empty text */
};

static struct filter *_Atomic filter;

static struct filter *parse(const char *text)
{
    struct filter *parsed = malloc(sizeof *parsed + (strlen(text) + 1) * sizeof "name=?");
    if (!parsed)
        return NULL;
    char *out = parsed->terms;
    for (size_t length; *(text += strspn(text, ",")); text += length) {
        length = strcspn(text, ",");
        const char *equals = memchr(text + 1, '=', length - 1);
        if (!equals)
            out = stpcpy(out, "name") + 1;
        memcpy(out, text, length);
        if (equals)
            out[equals - text] = '\0';
        out[length] = '\0';
        out += length + 1;
    }
    *out = '\0';
    return parsed;
}

void sp_log(const char *text)
{
    int saved_errno = errno;
    struct filter *parsed = text ? parse(text) : NULL;
    if (parsed)
        parsed->replaced = atomic_exchange(&filter, parsed);
    modes_set(MODE_LOG, parsed);
    errno = saved_errno;
}

static const char *value_text(const sp_dimension *dimension, char digits[static 32])
{
    if (dimension->kind == SP_TEXT)
        return text_or_null(dimension->value.text);
    if (dimension->kind == SP_BOOLEAN)
        return dimension->value.integer ? "true" : "false";
    if (dimension->kind == SP_REAL)
        snprintf(digits, 32, "%.15g", dimension->value.real);
    else
        snprintf(digits, 32, "%" PRId64, dimension->value.integer);
    return digits;
}

static bool passes(const char *name, sp_values values)
{
    for (const char *term = filter->terms; *term;) {
        const char *pattern = strchr(term, '\0') + 1;
        sp_dimension found = sp_find(values, term);
        char digits[32];
        const char *text = has_recorded_value(&found)  ? value_text(&found, digits)
                           : strcmp(term, "name") == 0 ? name
                                                       : NULL;
        if (!text || fnmatch(pattern, text, 0) != 0)
            return false;
        term = strchr(pattern, '\0') + 1;
    }
    return true;
}

/* Short enough to reach a pipe in one piece. */
struct line {
    size_t length;
    char text[PIPE_BUF / 4];
};

static void add(struct line *line, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text;
         *at && line->length + sizeof "\\x00\n" < sizeof line->text; at++) {
        bool is_upper_control = *at == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += is_upper_control;
        if (*at < ' ' || *at == 0x7f || is_upper_control)
            line->length += (size_t)sprintf(line->text + line->length, "\\x%02x", *at);
        else
            line->text[line->length++] = (char)*at;
    }
}

void log_event(const char *event, uint64_t serial, const char *name, sp_values values,
               size_t first_shown)
{
    int saved_errno = errno;
    if (passes(name, values)) {
        struct line line;
        line.length = (size_t)sprintf(line.text, "[%d] %5" PRIu64 "  %-6s  ",
                                      (int)syscall(SYS_gettid), serial, event);
        add(&line, name);
        for (size_t i = first_shown; i < values.count; i++) {
            char digits[32];
            if (!has_recorded_value(&values.items[i]))
                continue;
            add(&line, "  ");
            add(&line, values.items[i].name);
            add(&line, "=");
            add(&line, value_text(&values.items[i], digits));
        }
        line.text[line.length++] = '\n';
        syscall(SYS_write, STDERR_FILENO, line.text, line.length);
    }
    errno = saved_errno;
}
