#include "render/units.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct short_text duration_text(int64_t ns)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double value = (double)ns;
    size_t unit = 0;
    for (; fabs(value) >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        value /= 1000;
    int decimals = !unit || fabs(value) >= 99.95 ? 0 : fabs(value) >= 9.995 ? 1 : 2;
    struct short_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", decimals, value, units[unit]);
    return result;
}

struct short_text count_text(int64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    struct short_text result = {""};
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return result;
}

struct short_text ratio_text(double value)
{
    if (fabs(value) >= 9.95)
        return count_text(llround(value));
    struct short_text result;
    snprintf(result.text, sizeof result.text, "%.1f", value);
    return result;
}

struct short_text percent_text(double fraction)
{
    double percent = fraction * 100;
    /* A decimal tells "nearly nothing" and "nearly all" from the real thing, down to 0.05%. */
    int decimals = (percent >= 0.05 && percent < 0.95) || (percent > 99.05 && percent < 99.95);
    struct short_text result;
    snprintf(result.text, sizeof result.text, "%.*f%%", decimals, percent);
    return result;
}
