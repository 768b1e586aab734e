/* What only the launcher knows of a run. A recording has one such file for each launcher. */
#pragma once

#include "load/recording/use_records.h"

#include "base/error.h"

struct run_facts {
    const char *program;
    int fatal_signal;         /* 0 if the program exited */
    int64_t end_monotonic_ns; /* when it did either */
    const char *caveat;       /* a sentence on what could not be recorded, or NULL */
    uint32_t rank;            /* or NO_ID, outside a job */
    struct machine machine;
    const use_vector *use;
};

bool run_facts_write(const char *directory, const struct run_facts *facts, struct error *error);

/* Adds the facts to a trace whose time 0 is `origin_monotonic_ns`. */
bool run_facts_read(struct trace *trace, const char *path, int64_t origin_monotonic_ns,
                    struct error *error);
