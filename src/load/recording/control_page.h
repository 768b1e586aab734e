/* The control page, from outside the program. */
#pragma once

#include "base/error.h"
#include "format/control.h"

/* The caller frees it. */
char *control_page_path(const char *directory, const char *host);

/* With no such file, the recording had no stop and no limit. */
bool control_page_read(const char *path, struct control *control, struct error *error);

uint64_t monotonic_now_ns(void);
/* A running thread's time on a CPU, or 0. */
uint64_t thread_cpu_ns(uint32_t pid, uint32_t tid);
