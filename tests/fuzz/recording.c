/* A recording, in the packed form that pack_recording.py writes: pieces that each begin with a mark
 * and a letter. Chunks get their true lengths here, so that a mutation may add or drop events. */
#include "fuzz.h"

#include "base/numbers.h"
#include "format/control.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARK "\xfe#~"
#define DIRECTORY "fuzzed" RECORDING_SUFFIX "/"

static const char *const process_paths[] = {DIRECTORY "a" PROCESS_FILE_SUFFIX,
                                            DIRECTORY "b" PROCESS_FILE_SUFFIX,
                                            DIRECTORY "c" PROCESS_FILE_SUFFIX};
static const char other_letters[] = "SRMTG";
static const char *const other_paths[] = {
    DIRECTORY SYMBOLS_FILE_NAME, DIRECTORY "a" RUN_FILE_SUFFIX, DIRECTORY MERGED_FILE_NAME,
    DIRECTORY "a" CONTROL_FILE_SUFFIX, DIRECTORY "a" RING_FILE_SUFFIX};

struct unpacking {
    FILE *process;
    size_t process_count;
};

/* The rest of the room is a hole. */
static void put_in_room(FILE *file, const void *bytes, size_t length, size_t room)
{
    fwrite(bytes, 1, length, file);
    fseek(file, (long)(room - length), SEEK_CUR);
}

static void put_chunk(FILE *file, const char *bytes, size_t length)
{
    struct chunk_header header;
    if (length < sizeof header || length > CHUNK_MAX_BYTES)
        return;
    memcpy(&header, bytes, sizeof header);
    header.length = (uint32_t)(length - sizeof header);
    size_t room = header.kind == CHUNK_BUFFER ? CHUNK_MAX_BYTES : round_up(length, CHUNK_ALIGNMENT);
    fwrite(&header, sizeof header, 1, file);
    put_in_room(file, bytes + sizeof header, header.length, room - sizeof header);
}

static void end_process(struct unpacking *unpacking)
{
    FILE *file = unpacking->process;
    if (file && (ftruncate(fileno(file), ftell(file)) != 0 || fclose(file) != 0))
        abort();
    unpacking->process = NULL;
}

static void unpack(struct unpacking *unpacking, char letter, const char *bytes, size_t length)
{
    const char *other = letter ? strchr(other_letters, letter) : NULL;
    if (other) {
        write_file(other_paths[other - other_letters], bytes, length);
        if (letter == 'T' && truncate(other_paths[other - other_letters], CONTROL_BYTES) != 0)
            abort();
    } else if (letter == 'H' && unpacking->process_count < COUNT_OF(process_paths)) {
        end_process(unpacking);
        unpacking->process = create_file(process_paths[unpacking->process_count++]);
        put_in_room(unpacking->process, bytes, (size_t)min_i64(length, PROCESS_HEADER_BYTES),
                    PROCESS_HEADER_BYTES);
    } else if (letter == 'C' && unpacking->process) {
        put_chunk(unpacking->process, bytes, length);
    } else if (unpacking->process) {
        fwrite(bytes, 1, length, unpacking->process);
    }
}

void fuzz_recording(const char *bytes, size_t length)
{
    mkdir(DIRECTORY, S_IRWXU);
    for (size_t i = 0; i < COUNT_OF(process_paths); i++)
        unlink(process_paths[i]);
    for (size_t i = 0; i < COUNT_OF(other_paths); i++)
        unlink(other_paths[i]);

    struct unpacking unpacking = {0};
    const char *end = bytes + length;
    for (const char *piece = bytes; end - piece > (ptrdiff_t)strlen(MARK);) {
        const char *body = piece + strlen(MARK) + 1;
        piece = memmem(body, (size_t)(end - body), MARK, strlen(MARK));
        piece = piece ? piece : end;
        unpack(&unpacking, body[-1], body, (size_t)(piece - body));
    }
    end_process(&unpacking);
    run_any_verb(DIRECTORY, length);
}
