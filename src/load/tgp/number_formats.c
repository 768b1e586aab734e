#include "load/tgp/number_formats.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static bool drop_groups(const char *text, char decimal_mark, char *out)
{
    static const char *const separators[] = {",", ".", " ", "'", "\u00a0", "\u202f"};
    size_t leading = strspn(text, DIGITS);
    const char *separator = NULL;
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (strncmp(text + leading, separators[i], strlen(separators[i])) == 0)
            separator = separators[i];
    if (!separator || !leading || leading > 3 || *text == '0')
        return false;
    out = mempcpy(out, text, leading);
    size_t width = strlen(separator);
    size_t groups = 0;
    for (text += leading; strncmp(text, separator, width) == 0 && strspn(text + width, DIGITS) == 3;
         text += width + 3, groups++)
        out = mempcpy(out, text + width, 3);
    memcpy(out, text, strlen(text) + 1);
    bool has_fraction = (*text == '.' || *text == ',') && *text != *separator;
    if (has_fraction)
        *out = '.';
    bool may_be_decimal = *separator == '.' || *separator == decimal_mark;
    return groups > (may_be_decimal && !has_fraction) && (has_fraction || !*text);
}

static bool drop_exponent(const char *text, char *out)
{
    if (strspn(text, DIGITS) != 1)
        return false;
    const char *fraction = text + 1 + (text[1] == '.' || text[1] == ',');
    size_t places = strspn(fraction, DIGITS);
    const char *letter = fraction + places;
    if (*letter != 'e' && *letter != 'E')
        return false;
    const char *power = letter + 1 + (letter[1] == '+');
    size_t exponent = strtoul(power, NULL, 10);
    if (!*power || power[strspn(power, DIGITS)] || exponent > places)
        return false;
    *out++ = *text;
    out = mempcpy(out, fraction, exponent);
    *out++ = '.';
    *(char *)mempcpy(out, fraction + exponent, places - exponent) = '\0';
    return true;
}

bool number_without_format(const char *text, char decimal_mark, char plain[PLAIN_NUMBER_BYTES])
{
    if (strlen(text) >= PLAIN_NUMBER_BYTES)
        return false;
    if (*text == '-')
        *plain++ = *text++;
    return drop_groups(text, decimal_mark, plain) || drop_exponent(text, plain);
}
