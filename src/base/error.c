#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void compose(struct error *error, const char *format,
                                                          va_list arguments, const char *cause)
{
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    int room = (int)sizeof error->message - length - (int)sizeof ": ";
    if (cause && length >= 0 && room > 0)
        sprintf(error->message + length, ": %.*s", room, cause);
}

bool error_set(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, NULL);
    va_end(arguments);
    return false;
}

bool error_from_errno(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, strerror(errno));
    va_end(arguments);
    return false;
}

bool error_add_context(struct error *error, const char *format, ...)
{
    struct error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    compose(error, format, arguments, cause.message);
    va_end(arguments);
    return false;
}
