#include "load/import/source.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

enum packing {
    PACKING_NONE,
    PACKING_GZIP,
    PACKING_ZSTD
};

struct source {
    FILE *file;
    int64_t file_bytes, read_bytes; /* the size is 0 for a pipe */
    void (*progress)(double fraction);
    enum packing packing;
    z_stream gzip;
    ZSTD_DStream *zstd;
    bool is_in_frame;
    size_t used, held;
    unsigned char bytes[BUFFER_KIB(128)];
};

static bool read_file(struct source *source, void *out, size_t room, size_t *length,
                      struct error *error)
{
    *length = fread(out, 1, room, source->file);
    source->read_bytes += (int64_t)*length;
    if (source->progress && source->file_bytes)
        source->progress(ratio(source->read_bytes, source->file_bytes));
    return !ferror(source->file) || error_from_errno(error, "cannot read it");
}

static enum packing packing_of(const unsigned char *bytes)
{
    uint32_t magic;
    memcpy(&magic, bytes, sizeof magic);
    if (bytes[0] == 0x1f && bytes[1] == 0x8b)
        return PACKING_GZIP;
    bool is_skippable = (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
    return magic == ZSTD_MAGICNUMBER || is_skippable ? PACKING_ZSTD : PACKING_NONE;
}

static bool start_unpacking(struct source *source, struct error *error)
{
    enum {
        GZIP_HEADER = 16
    };
    source->packing = packing_of(source->bytes);
    if (source->packing == PACKING_ZSTD)
        source->zstd = ZSTD_createDStream();
    bool ok = source->packing == PACKING_GZIP
                  ? inflateInit2(&source->gzip, MAX_WBITS + GZIP_HEADER) == Z_OK
                  : source->packing == PACKING_NONE || source->zstd;
    return ok || error_set(error, "out of memory");
}

struct source *source_open(const char *path, void (*progress)(double fraction), struct error *error)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!file) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    struct source *source = memory_zeroed(1, sizeof *source);
    source->file = file;
    source->progress = progress;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode))
        source->file_bytes = status.st_size;
    if (read_file(source, source->bytes, sizeof source->bytes, &source->held, error) &&
        start_unpacking(source, error))
        return source;
    source_close(source);
    return NULL;
}

void source_close(struct source *source)
{
    if (source->file != stdin)
        fclose(source->file);
    inflateEnd(&source->gzip);
    ZSTD_freeDStream(source->zstd);
    free(source);
}

/* These two return the cause of a failure, or NULL. */
static const char *unpack_gzip(struct source *source, char *out, size_t room, size_t *length)
{
    z_stream *gzip = &source->gzip;
    gzip->next_in = source->bytes + source->used;
    gzip->avail_in = (uInt)(source->held - source->used);
    gzip->next_out = (Bytef *)out;
    gzip->avail_out = (uInt)room;
    int status = inflate(gzip, Z_NO_FLUSH);
    source->used = source->held - gzip->avail_in;
    *length = room - gzip->avail_out;
    source->is_in_frame = status != Z_STREAM_END;
    if (status == Z_STREAM_END)
        status = inflateReset(gzip);
    if (status == Z_OK || status == Z_BUF_ERROR)
        return NULL;
    return gzip->msg ? gzip->msg : zError(status);
}

static const char *unpack_zstd(struct source *source, char *out, size_t room, size_t *length)
{
    ZSTD_inBuffer from = {source->bytes, source->held, source->used};
    ZSTD_outBuffer to = {out, room, 0};
    size_t status = ZSTD_decompressStream(source->zstd, &to, &from);
    source->used = from.pos;
    *length = to.pos;
    source->is_in_frame = status;
    return ZSTD_isError(status) ? ZSTD_getErrorName(status) : NULL;
}

static bool read_packed(struct source *source, char *out, size_t room, size_t *length,
                        struct error *error)
{
    bool is_gzip = source->packing == PACKING_GZIP;
    do {
        if (source->used == source->held) {
            source->used = 0;
            if (!read_file(source, source->bytes, sizeof source->bytes, &source->held, error))
                return false;
        }
        if (!source->held && !source->is_in_frame)
            return true;
        const char *cause = (is_gzip ? unpack_gzip : unpack_zstd)(source, out, room, length);
        if (cause)
            return error_set(error, "before byte %" PRId64 ": the %s data is damaged: %s",
                             source->read_bytes - (int64_t)(source->held - source->used),
                             is_gzip ? "gzip" : "zstd", cause);
    } while (!*length && source->held);
    return true;
}

bool source_read(struct source *source, char *out, size_t room, size_t *length, struct error *error)
{
    *length = 0;
    if (source_is_packed(source))
        return read_packed(source, out, room, length, error);
    if (source->used == source->held)
        return read_file(source, out, room, length, error);
    *length = (size_t)min_i64((int64_t)room, (int64_t)(source->held - source->used));
    memcpy(out, source->bytes + source->used, *length);
    source->used += *length;
    return true;
}

bool source_is_packed(const struct source *source)
{
    return source->packing != PACKING_NONE;
}

bool source_is_cut_off(const struct source *source)
{
    return source->is_in_frame;
}
