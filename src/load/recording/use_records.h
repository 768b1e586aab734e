/* The launcher's measurements of CPU use and context switches, as records of its run file. */
#pragma once

#include "load/recording/record_file.h"
#include "model/trace.h"

#define USE_FACT_NAME "use"

struct use_measurement {
    int64_t monotonic_ns;
    double user_cores, kernel_cores; /* the mean number in use */
    double switches;                 /* per 100 ms */
};

typedef VECTOR(struct use_measurement) use_vector;

void use_records_append(byte_vector *bytes, const use_vector *measurements);
/* The switches are per 100 ms. */
void use_samples_add(struct trace *trace, int64_t time_ns, double user_cores, double kernel_cores,
                     double switches);
/* Adds the samples of one such record, unless it lies outside the trace. */
void use_record_apply(struct trace *trace, const struct record *fact, int64_t origin_monotonic_ns);
/* A process that has lost its adapters measures itself, though a launcher does. If there are
 * samples from that row on, this removes the system's samples just before it. */
void use_samples_drop_own(struct trace *trace, size_t first_of_launcher);
