/* What a counter's name means on this CPU. */
#pragma once

#include "base/error.h"
#include "format/counter.h"

/* `name` is one of TaskProf's names or numbers, a name that libpfm4 knows, or a raw code: r04d2. */
bool counter_encoding_find(const char *name, struct counter *counter, struct error *error);
