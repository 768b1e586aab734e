#include "load/recording/record_file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool signature_check(const struct file_signature *signature, const char *path, struct error *error)
{
    if (memcmp(signature->magic, FILE_MAGIC, sizeof signature->magic) != 0)
        return error_set(error, "%s: not part of a recording: it starts with the wrong bytes",
                         path);
    if (signature->version != FORMAT_VERSION)
        return error_set(error, "%s: has format version %u, and this strandprof reads version %d",
                         path, signature->version, FORMAT_VERSION);
    return true;
}

bool records_decode(byte_vector *bytes, record_vector *records)
{
    vector_reserve(bytes, bytes->count + RECORD_PADDING_BYTES);
    const uint8_t *end = bytes->items + bytes->count;
    for (const uint8_t *next = bytes->items; next != end;) {
        struct record record;
        next = record_decode(next, end, &record);
        if (!next)
            return false;
        vector_push(records, record);
    }
    return true;
}

void records_append(byte_vector *bytes, const struct record *record)
{
    vector_reserve(bytes, bytes->count + record_max_bytes(record));
    bytes->count = (size_t)(record_encode(bytes->items + bytes->count, record) - bytes->items);
}

bool record_file_read(const char *path, byte_vector *bytes, struct error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_from_errno(error, "%s", path);
    struct file_signature signature;
    bool ok = fread(&signature, sizeof signature, 1, file) == 1
                  ? signature_check(&signature, path, error)
                  : error_set(error, "%s: cut short in its first bytes", path);
    for (size_t length = 1; ok && length; bytes->count += length) {
        vector_reserve(bytes, bytes->count + BUFSIZ);
        length = fread(bytes->items + bytes->count, 1, BUFSIZ, file);
    }
    fclose(file);
    return ok;
}

bool record_file_write(const char *path, const byte_vector *bytes, struct error *error)
{
    char *draft = memory_printf("%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    bool ok = file;
    if (file) {
        fwrite(&(struct file_signature){FILE_MAGIC, FORMAT_VERSION, 0},
               sizeof(struct file_signature), 1, file);
        if (bytes->count)
            fwrite(bytes->items, 1, bytes->count, file);
        ok = !ferror(file);
        ok = fclose(file) == 0 && ok && rename(draft, path) == 0;
    }
    if (!ok) {
        error_from_errno(error, "cannot write %s", path);
        unlink(draft);
    }
    free(draft);
    return ok;
}
