/* Which stretches of its run a recording holds. Times count from the recording's origin. */
#pragma once

#include "load/recording/directory.h"
#include "model/trace.h"

struct covered_period {
    uint32_t number;
    struct time_window window;
};

struct coverage {
    int64_t origin_ns;
    VECTOR(struct covered_period) periods; /* none is empty, or reaches past the run's end */
    VECTOR(int64_t) process_ends_ns;       /* when each was last known to run */
    int64_t end_ns;                        /* the latest of those */
};

/* Whether it was recorded from its start to its end, which takes no reading to tell. */
bool recording_is_unbroken(const struct recording *recording);

/* Free the coverage whether or not this succeeds. Fails if the recording holds nothing. */
bool coverage_of(struct coverage *coverage, const struct recording *recording, struct error *error);
void coverage_free(struct coverage *coverage);

/* Says why the recording starts or ends where it does, if the user did not choose that. */
void coverage_note(struct trace *trace, const struct recording *recording);
