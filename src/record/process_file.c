#include "record/process_file.h"

#include "base/numbers.h"
#include "record/control_file.h"
#include "record/system_file.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

struct process_header *process_file_header;

static char file_path[PATH_MAX];
static atomic_bool exec_is_presumed;
static atomic_flag writing_clock = ATOMIC_FLAG_INIT;
static _Atomic uint64_t next_clock_ns;

static bool stop_recording(void)
{
    uint32_t running = 0;
    atomic_compare_exchange_strong(&process_file_header->stop_errno, &running,
                                   errno ? (uint32_t)errno : EIO);
    return false;
}

bool within_size_limit(uint64_t bytes)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes <= limit.rlim_cur)
        return true;
    errno = EFBIG;
    return false;
}

/* Call note_written() once the room is filled. */
static uint64_t allocate(uint64_t bytes, uint64_t alignment)
{
    process_file_header->unfinished_appends++;
    uint64_t end = atomic_load(&process_file_header->allocated_bytes);
    while (!atomic_compare_exchange_weak(&process_file_header->allocated_bytes, &end,
                                         round_up(end, alignment) + bytes))
        continue;
    return round_up(end, alignment);
}

static void note_written(uint64_t end)
{
    uint64_t known = atomic_load(&process_file_header->written_bytes);
    while (known < end &&
           !atomic_compare_exchange_weak(&process_file_header->written_bytes, &known, end))
        continue;
    process_file_header->unfinished_appends--;
}

/* Touching a mapped page that the disk has no room for raises SIGBUS, so reserve first. */
static void *reserve_and_map(int descriptor, uint64_t offset, size_t bytes)
{
    errno = system_file_is_ours(descriptor)
                ? posix_fallocate(descriptor, (off_t)offset, (off_t)bytes)
                : EBADF;
    void *memory =
        errno || !system_file_is_ours(descriptor)
            ? MAP_FAILED
            : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, (off_t)offset);
    if (memory == MAP_FAILED)
        return NULL;
    /* Without this, the first touch reads far ahead in the file. */
    madvise(memory, bytes, MADV_RANDOM);
    madvise(memory, bytes, MADV_DONTFORK);
    return memory;
}

static void describe_process(struct process_header *header)
{
    char status[512];
    system_file_read("/proc/self/stat", status, sizeof status);
    header->start_time = system_file_field(strrchr(status, ')'), 20);
    header->pid = (uint32_t)getpid();
    header->parent_pid = (uint32_t)getppid();

    cpu_set_t cores[8];
    if (sched_getaffinity(0, sizeof cores, cores) == 0)
        header->usable_cores = (uint32_t)CPU_COUNT_S(sizeof cores, cores);

    struct utsname system;
    uname(&system);
    snprintf(header->host, sizeof header->host, "%s", system.nodename);
    snprintf(header->program, sizeof header->program, "%s", program_invocation_short_name);
}

/* Earlier images of this process hold the lower exec counts. */
static int open_new_file(const char *directory, struct process_header *header)
{
    for (;; header->exec_count++) {
        if (snprintf(file_path, sizeof file_path, "%s/%s-%u-%llu-%u" PROCESS_FILE_SUFFIX, directory,
                     header->host, header->pid, (unsigned long long)header->start_time,
                     header->exec_count) >= (int)sizeof file_path)
            return -1;
        int descriptor = system_file_open(file_path, O_RDWR | O_CREAT | O_EXCL);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool process_file_create(const char *directory)
{
    struct process_header header = {
        .signature = {FILE_MAGIC, FORMAT_VERSION, 0},
        .allocated_bytes = PROCESS_HEADER_BYTES,
        .written_bytes = PROCESS_HEADER_BYTES,
    };
    if (!control_file_spend((uint64_t)getpagesize()))
        return false;
    describe_process(&header);
    int descriptor = open_new_file(directory, &header);
    if (descriptor < 0)
        return false;
    if (within_size_limit(PROCESS_HEADER_BYTES) &&
        system_file_write(descriptor, &header, sizeof header, 0))
        process_file_header = reserve_and_map(descriptor, 0, PROCESS_HEADER_BYTES);
    /* An empty file tells the reader that a process could not record. */
    if (!process_file_header && ftruncate(descriptor, 0) != 0)
        unlink(file_path);
    system_file_close(descriptor);
    return process_file_header;
}

void process_file_abandon(void)
{
    process_file_header = NULL;
    atomic_flag_clear(&writing_clock);
    next_clock_ns = 0;
}

static int open_to_grow(uint64_t end)
{
    return within_size_limit(end) ? system_file_open(file_path, O_RDWR) : -1;
}

/* After a failure: whether the program took the descriptor away, and another is worth a try. */
static bool tries_again(int *attempts)
{
    enum {
        MOST_ATTEMPTS = 1000
    };
    return errno == EBADF && ++*attempts < MOST_ATTEMPTS;
}

static struct chunk_header *map_buffer_at(uint64_t offset)
{
    int descriptor = open_to_grow(offset + CHUNK_MAX_BYTES);
    if (descriptor < 0)
        return NULL;
    struct chunk_header *chunk = reserve_and_map(descriptor, offset, CHUNK_MAX_BYTES);
    system_file_close(descriptor);
    return chunk;
}

static bool write_chunk_at(uint64_t offset, const struct chunk_header *header, const void *bytes)
{
    int descriptor = open_to_grow(offset + sizeof *header + header->length);
    if (descriptor < 0)
        return false;
    bool written = system_file_write(descriptor, header, sizeof *header, offset) &&
                   system_file_write(descriptor, bytes, header->length, offset + sizeof *header);
    system_file_close(descriptor);
    return written;
}

struct chunk_header *process_file_map_buffer(void)
{
    if (process_file_stopped() || !control_file_spend(CHUNK_MAX_BYTES + (uint64_t)getpagesize()))
        return NULL;
    uint64_t offset = allocate(CHUNK_MAX_BYTES, (uint64_t)getpagesize());
    struct chunk_header *chunk;
    for (int attempts = 0; !(chunk = map_buffer_at(offset)) && tries_again(&attempts);)
        continue;
    if (!chunk) {
        stop_recording();
        return NULL;
    }
    chunk->kind = CHUNK_BUFFER;
    note_written(offset + CHUNK_MAX_BYTES);
    return chunk;
}

bool process_file_append(const struct chunk_header *chunk, enum chunk_kind kind)
{
    if (process_file_stopped())
        return false;
    if (kind == CHUNK_EVENTS && control_page->settings.keep_bytes) {
        for (int attempts = 0; !ring_append(process_file_header, chunk);)
            if (!tries_again(&attempts))
                return stop_recording();
        return true;
    }
    struct chunk_header header = *chunk;
    header.kind = kind;
    uint64_t bytes = sizeof header + header.length;
    if (!control_file_spend(round_up(bytes, CHUNK_ALIGNMENT)))
        return false;
    uint64_t offset = allocate(bytes, CHUNK_ALIGNMENT);
    for (int attempts = 0; !write_chunk_at(offset, &header, chunk + 1);)
        if (!tries_again(&attempts))
            return stop_recording();
    note_written(offset + bytes);
    return true;
}

void process_file_presume_exec(void)
{
    process_file_header->ending = ENDING_EXEC;
    exec_is_presumed = true;
}

bool process_file_append_record(const struct record *record)
{
    if (atomic_exchange(&exec_is_presumed, false))
        process_file_header->ending = ENDING_NONE;
    /* Not on the stack, which may be a fiber's or a signal's, and small. */
    size_t bytes = sizeof(struct chunk_header) + record_max_bytes(record);
    struct chunk_header *chunk = bytes > CHUNK_MAX_BYTES ? MAP_FAILED
                                                         : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (chunk == MAP_FAILED)
        return false;
    uint8_t *payload = (uint8_t *)(chunk + 1);
    chunk->length = (uint32_t)(record_encode(payload, record) - payload);
    bool written = process_file_append(chunk, CHUNK_RECORDS);
    munmap(chunk, bytes);
    return written;
}

void process_file_offer_clock(struct clock_pair now)
{
    if (now.monotonic_ns < atomic_load_explicit(&next_clock_ns, memory_order_relaxed) ||
        atomic_flag_test_and_set(&writing_clock))
        return;
    struct process_header *header = process_file_header;
    uint32_t index = !header->later_clock_index;
    header->later_clocks[index] = now;
    header->later_clock_index = index;
    next_clock_ns = now.monotonic_ns + (now.monotonic_ns - header->first_clock.monotonic_ns) / 4;
    atomic_flag_clear(&writing_clock);
}
