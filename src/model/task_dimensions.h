/* The dimensions that a loader gives to a task's first slice. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* Calling contexts: texts with the outermost frame first. */
#define DIMENSION_CREATED_IN "created-in"
#define DIMENSION_SUBMITTED_IN "submitted-in"
#define DIMENSION_EXECUTED_IN "executed-in"
#define FRAME_SEPARATOR "; "
#define FRAME_FORMAT "%s (%s:%u)" /* function, file and line */

/* An executor, as "CLASS#NUMBER". */
#define DIMENSION_SUBMITTED_TO "submitted-to"

/* Only in a trace that has objects: an index among them, and 0, 1 or 2 for run, call or exec. */
#define DIMENSION_OBJECT "task: object"
#define DIMENSION_METHOD "task: method"

static inline bool is_context_dimension(const char *name)
{
    return strcmp(name, DIMENSION_CREATED_IN) == 0 || strcmp(name, DIMENSION_SUBMITTED_IN) == 0 ||
           strcmp(name, DIMENSION_EXECUTED_IN) == 0;
}
