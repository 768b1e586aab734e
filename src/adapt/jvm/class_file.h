/* The little that the agent reads and writes of a class file itself. That needs no Java, so it
 * works for the classes that load before the JVM can run any. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ADDED_PREFIX "strandprof$"

/* java.lang.StrandprofFields says what each is for. */
enum added_field {
    FIELD_OBJECT = 1,
    FIELD_TICKET = 2,
    FIELD_BACKLOG = 4,
    FIELD_OUTCOME = 8,
    FIELD_KEY = 16,
    FIELD_MARK = 32,
    FIELD_COUNT = 64,
    FIELD_LIFE = 128,
};

enum {
    ADDED_FIELDS_MAX_BYTES = 512
};

struct class_file {
    const uint8_t *bytes;
    size_t length;                               /* of this class, which others may follow */
    size_t constants_end, fields_at, methods_at; /* the last two are where their counts are */
    const char *name;                            /* not terminated */
    size_t name_length;
    bool is_interface;
    bool has_task_method, has_execute; /* declares run() or call(); execute(Runnable) */
    bool names_task_calls;             /* may call something that the rewriter marks */
    bool is_rewritten;
};

/* False if the bytes are malformed, which is for the JVM to complain of. */
bool class_file_read(struct class_file *file, const uint8_t *bytes, size_t available);

/* Writes the class with those fields too, in at most ADDED_FIELDS_MAX_BYTES more than it had.
 * Returns the length, or 0 if the class has no room for them. */
size_t class_file_add_fields(const struct class_file *file, unsigned fields, uint8_t *out);
