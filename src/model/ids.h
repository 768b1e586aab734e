/* Indices into the model's tables. */
#pragma once

#include <stdint.h>

typedef uint32_t site_id; /* 0 is "nowhere in particular" */
typedef uint32_t process_id;
typedef uint32_t thread_id;
typedef uint32_t task_id;
typedef uint32_t strand_id;
typedef uint32_t slice_id;

/* For the ids whose first value is 0. */
#define NO_ID UINT32_MAX
