/* make_job DIRECTORY RANKS STEPS RANKS_PER_HOST: writes the recording of a job that never ran.
 *
 * In each step of 50 µs, a rank works for 20 µs, or 30 if it is rank 1, passes a message round a
 * ring, and joins a reduction. Each host's clock is an hour ahead of the last one's, and that of
 * every other host also runs fast by one part in 5,000. */
#include "format/event.h"
#include "format/layout.h"
#include "format/record.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STEP_NS = 50000,
    FAST_ONE_IN = 5000,
    SHIFT_SITE = 1,
    REDUCE_SITE,
    POLL_SITE,
};

struct writer {
    FILE *file;
    struct chunk_header chunk;
    uint8_t bytes[CHUNK_MAX_BYTES];
    uint64_t start_ticks, ticks;
    bool runs_fast;
};

static void flush(struct writer *writer, enum chunk_kind kind)
{
    struct chunk_header *chunk = &writer->chunk;
    size_t padded = (chunk->length + CHUNK_ALIGNMENT - 1) & ~(size_t)(CHUNK_ALIGNMENT - 1);
    chunk->kind = kind;
    fwrite(chunk, sizeof *chunk, 1, writer->file);
    fwrite(writer->bytes, padded, 1, writer->file);
    chunk->sequence += kind == CHUNK_EVENTS;
    chunk->base_ticks = writer->ticks;
    chunk->length = 0;
}

static void put_site(struct writer *writer, uint64_t id, const char *name)
{
    struct record site = {RECORD_SITE,
                          {[SITE_ID] = id, [SITE_LINE] = 10 * id},
                          {[SITE_TYPE] = "MPI", [SITE_NAME] = name, [SITE_FILE] = "ring.c"}};
    writer->chunk.length = (uint32_t)(record_encode(writer->bytes, &site) - writer->bytes);
    flush(writer, CHUNK_RECORDS);
}

/* `time_ns` is the true time, which only a timed event uses. */
static void put(struct writer *writer, uint64_t time_ns, struct event event)
{
    if (writer->chunk.length > CHUNK_MAX_BYTES - sizeof writer->chunk - EVENT_MAX_BYTES)
        flush(writer, CHUNK_EVENTS);
    if (event_shape_of(event.code).timed) {
        uint64_t ticks = writer->start_ticks + time_ns + writer->runs_fast * time_ns / FAST_ONE_IN;
        event.delta_ticks = (uint16_t)(ticks - writer->ticks);
        writer->ticks = ticks;
    }
    writer->chunk.length =
        (uint32_t)(event_encode(writer->bytes + writer->chunk.length, &event) - writer->bytes);
}

#define PUT(time_ns, name, ...)                                                                    \
    put(writer, time_ns, (struct event){.code = EVENT_##name, .operand = {__VA_ARGS__}})

static void put_step(struct writer *writer, const struct job_place *place, uint64_t step)
{
    uint64_t begin_ns = step * STEP_NS;
    uint64_t keys = 1 + step * (place->ranks + 1);
    uint64_t left = (place->rank + place->ranks - 1) % place->ranks;
    uint64_t shifted_ns = begin_ns + (place->rank == 1 ? 31000 : left == 1 ? 32000 : 22000);
    /* Rank 2 polls, and is interrupted at it. */
    PUT(begin_ns + (place->rank == 1 ? 30000 : 20000), CALL,
        place->rank == 2 ? POLL_SITE : SHIFT_SITE,
        place->rank == 2 ? CALL_POLLS : CALL_COMMUNICATES);
    PUT(0, MESSAGE, keys + place->rank, MESSAGE_SEND | MESSAGE_SENT);
    if (place->rank == 2) {
        PUT(begin_ns + 31000, RETURN, 0);
        PUT(begin_ns + 31000, CALL, POLL_SITE, CALL_POLLS);
    }
    PUT(0, MESSAGE, keys + left, MESSAGE_POST | MESSAGE_RECEIVE);
    PUT(shifted_ns, RETURN, 0);
    PUT(shifted_ns, CALL, REDUCE_SITE);
    PUT(0, ARRIVE, keys, place->rank, place->ranks);
    PUT(0, DEPART, keys, 0, place->ranks, true);
    PUT(begin_ns + STEP_NS, RETURN, 0);
}

static void write_rank(struct writer *writer, struct process_header *header, uint64_t steps)
{
    fseek(writer->file, PROCESS_HEADER_BYTES, SEEK_SET);
    put_site(writer, SHIFT_SITE, "MPI_Sendrecv");
    put_site(writer, REDUCE_SITE, "MPI_Allreduce");
    put_site(writer, POLL_SITE, "MPI_Test");
    PUT(0, THREAD, ROLE_PROGRAM);
    for (uint64_t step = 0; step < steps; step++) {
        put_step(writer, &header->job, step);
        header->job.meetings[step ? MEETING_LATEST : MEETING_FIRST] =
            (struct meeting){step + 1, writer->ticks};
    }
    flush(writer, CHUNK_EVENTS);
    rewind(writer->file);
    fwrite(header, sizeof *header, 1, writer->file);
}

int main(int count, char **arguments)
{
    if (count != 5)
        return 2;
    uint32_t ranks = (uint32_t)strtoul(arguments[2], NULL, 10);
    for (uint32_t rank = 0; rank < ranks; rank++) {
        uint32_t host = rank / (uint32_t)strtoul(arguments[4], NULL, 10);
        uint64_t start = (host + 1) * UINT64_C(3600000000000);
        struct process_header header = {
            .signature = {FILE_MAGIC, FORMAT_VERSION, 0},
            .first_clock = {start, start},
            .ending = ENDING_EXIT,
            .pid = 1000 + rank,
            .usable_cores = 1,
            .program = "ring",
            .job = {rank, ranks, .first_cpu = rank, .has_joined = true, .clock = host + 1}};
        snprintf(header.host, sizeof header.host, "node%u", host);
        char path[4096];
        snprintf(path, sizeof path, "%s/rank%u" PROCESS_FILE_SUFFIX, arguments[1], rank);
        struct writer writer = {fopen(path, "w"),
                                {.base_ticks = start, .tid = header.pid},
                                .start_ticks = start,
                                .ticks = start,
                                .runs_fast = host % 2};
        if (!writer.file)
            return 1;
        write_rank(&writer, &header, strtoull(arguments[3], NULL, 10));
        fclose(writer.file);
    }
    return 0;
}
