/* The small files of a recording: a signature, and then records. */
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "format/layout.h"
#include "format/record.h"

typedef VECTOR(uint8_t) byte_vector;
typedef VECTOR(struct record) record_vector;

/* Fails, naming both versions, for a file that a later release wrote. */
bool signature_check(const struct file_signature *signature, const char *path, struct error *error);

/* Decodes all of `bytes`, which the records then point into. False if any is malformed. */
bool records_decode(byte_vector *bytes, record_vector *records);
void records_append(byte_vector *bytes, const struct record *record);

/* Appends the file's encoded records. */
bool record_file_read(const char *path, byte_vector *bytes, struct error *error);
/* Replaces the file in one step, so that a reader never sees half of it. */
bool record_file_write(const char *path, const byte_vector *bytes, struct error *error);
