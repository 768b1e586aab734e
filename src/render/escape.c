#include "render/escape.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

enum {
    REPLACEMENT = 0xfffd,
    LAST_CODE_POINT = 0x10ffff
};

static locale_t utf8;

static void load_utf8(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Output is UTF-8 whatever the user's locale. Returns the locale to put back. */
static locale_t use_utf8(void)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load_utf8);
    return uselocale(utf8);
}

unsigned next_code_point(const char **text)
{
    if ((unsigned char)**text < 0x80)
        return (unsigned char)*(*text)++;
    wchar_t wide;
    locale_t previous = use_utf8();
    size_t length = mbrtowc(&wide, *text, strnlen(*text, 4), &(mbstate_t){0});
    uselocale(previous);
    bool valid = length <= 4 && wide <= LAST_CODE_POINT;
    *text += valid ? length : 1;
    return valid ? (unsigned)wide : REPLACEMENT;
}

void put_code_point(FILE *file, unsigned code_point)
{
    if (code_point < 0x80) {
        putc_unlocked((int)code_point, file);
        return;
    }
    char bytes[MB_LEN_MAX];
    locale_t previous = use_utf8();
    size_t length = wcrtomb(bytes, (wchar_t)code_point, &(mbstate_t){0});
    uselocale(previous);
    fwrite(bytes, 1, length <= sizeof bytes ? length : 0, file);
}

/* Marks that reorder text count too: they could make one name pass for another. */
static bool is_control(unsigned code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0) ||
           (code_point >= 0x202a && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

static size_t columns_of(unsigned code_point)
{
    if (code_point < 0x80)
        return 1;
    locale_t previous = use_utf8();
    int width = wcwidth((wchar_t)code_point);
    uselocale(previous);
    return width < 0 ? 1 : (size_t)width;
}

size_t escape_terminal(FILE *file, const char *text)
{
    size_t columns = 0;
    while (text[columns] >= ' ' && text[columns] <= '~')
        columns++;
    if (file)
        fwrite_unlocked(text, 1, columns, file);
    for (text += columns; *text;) {
        unsigned code_point = next_code_point(&text);
        if (is_control(code_point)) {
            char spelled[16];
            columns += (size_t)snprintf(spelled, sizeof spelled, "\\x%02x", code_point);
            if (file)
                fputs(spelled, file);
        } else {
            columns += columns_of(code_point);
            if (file)
                put_code_point(file, code_point);
        }
    }
    return columns;
}

void escape_json(FILE *file, const char *text)
{
    putc_unlocked('"', file);
    while (*text) {
        unsigned code_point = next_code_point(&text);
        if (code_point == '"' || code_point == '\\')
            putc_unlocked('\\', file);
        if (is_control(code_point))
            fprintf(file, "\\u%04x", code_point);
        else
            put_code_point(file, code_point);
    }
    putc_unlocked('"', file);
}

void escape_csv(FILE *file, const char *text)
{
    bool quoted = strpbrk(text, ",;\"\t\r\n");
    if (quoted)
        putc_unlocked('"', file);
    if (*text && strchr("=+-@\t\r", *text))
        putc_unlocked('\'', file);
    while (*text) {
        unsigned code_point = next_code_point(&text);
        if (code_point == '"')
            putc_unlocked('"', file);
        if (is_control(code_point) && !strchr("\t\r\n", code_point < 0x20 ? (int)code_point : 1))
            fprintf(file, "\\x%02x", code_point);
        else
            put_code_point(file, code_point);
    }
    if (quoted)
        putc_unlocked('"', file);
}

static bool is_unfit_for_xml(unsigned code_point)
{
    return is_control(code_point) || code_point == 0xfffe || code_point == 0xffff;
}

void escape_xml(FILE *file, const char *text)
{
    while (*text) {
        unsigned code_point = next_code_point(&text);
        if (is_unfit_for_xml(code_point))
            fprintf(file, "\\x%02x", code_point);
        else if (code_point < 0x80 && strchr("<>&\"'", (int)code_point))
            fprintf(file, "&#%u;", code_point);
        else
            put_code_point(file, code_point);
    }
}

void escape_dot(FILE *file, const char *text)
{
    while (*text) {
        unsigned code_point = next_code_point(&text);
        if (code_point == '"' || code_point == '\\')
            fprintf(file, "\\%c", code_point);
        else if (code_point == '&')
            fputs("&amp;", file);
        else if (is_unfit_for_xml(code_point)) /* Graphviz copies it into SVG */
            fprintf(file, "\\\\x%02x", code_point);
        else
            put_code_point(file, code_point);
    }
}
