/* The fuzzer's targets. Each turns its bytes into files in the current directory, and runs verbs on
 * them, so that whatever a reader lets through reaches the analyses and the renderers too. */
#pragma once

#include <stddef.h>
#include <stdio.h>

typedef void fuzz_target(const char *bytes, size_t length);

fuzz_target fuzz_chrome, fuzz_tfprof_json, fuzz_legacy_tfp, fuzz_tfpx, fuzz_tgp, fuzz_query,
    fuzz_routes, fuzz_recording;

/* Abort if they fail. */
FILE *create_file(const char *path);
void write_file(const char *path, const char *bytes, size_t length);

/* Runs a command line whose words have one space between them. Aborts if what it shows, or its
 * message, could steer a terminal. */
void run_verb(const char *line);

/* Opens the viewer, and asks each route once. */
void view_trace(const char *trace);

/* Runs one of the verbs that read a trace. The targets choose by their input's length, which most
 * mutations keep. */
void run_any_verb(const char *trace, size_t choice);
