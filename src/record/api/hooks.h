/* What happens to a region besides being recorded: the program's callbacks, and the live log. Both
 * need its name and first values again at its end, which may be on another thread. */
#pragma once

#include <strandprof.h>

static inline const char *text_or_null(const char *text)
{
    return text ? text : "(null)";
}

static inline bool has_recorded_value(const sp_dimension *dimension)
{
    return dimension->kind >= SP_TEXT && dimension->kind <= SP_BOOLEAN && dimension->name;
}

/* Takes each derived dimension while its text is still valid. May be NULL. */
typedef void derived_consumer(const sp_dimension *derived);

/* On this thread. Regions that a callback begins are ignored. */
bool hooks_are_running(void);

void hooks_begin(uint64_t region, const char *name, sp_values values);
void hooks_end(uint64_t region, sp_values values, derived_consumer *consume);
void hooks_mark(const char *name, sp_values values, derived_consumer *consume);
