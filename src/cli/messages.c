#include "cli/messages.h"

#include "render/escape.h"

#include <stdarg.h>

__attribute__((format(printf, 1, 0))) static void start_line(const char *format, va_list arguments)
{
    struct error line;
    vsnprintf(line.message, sizeof line.message, format, arguments);
    fputs("strandprof: ", stderr);
    escape_terminal(stderr, line.message);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    start_line(format, arguments);
    va_end(arguments);
    putc('\n', stderr);
}

int fail(const struct error *error)
{
    say("%s", error->message);
    return EXIT_FAILURE;
}

int usage_error(const struct verb *verb, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    start_line(format, arguments);
    va_end(arguments);
    fprintf(stderr, "; see strandprof %s --help\n", verb->name);
    return EXIT_USAGE;
}
