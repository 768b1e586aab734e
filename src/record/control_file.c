#include "record/control_file.h"

#include "base/numbers.h"
#include "record/clock.h"
#include "record/process_file.h"
#include "record/system_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    /* For the symbols and the launcher's facts, which are written afterwards. */
    SPARE_BYTES = 64 << 10,
    SPARE_ONE_IN = 64,
    BYTES_BETWEEN_LOOKS = 4 << 20,
    CREATOR_NAPS = 1000,
    NAP_NS = 1000000,
};

static const int64_t DEFAULT_MAX_BYTES = INT64_C(10) << 30;
static const int64_t LEAST_FREE_BYTES = INT64_C(1) << 30;

static struct control unlimited = {.period_count = 1, .periods = {{.end_ns = NEVER_NS}}};
struct control *control_page = &unlimited;

static const char *recording_directory;
static char ring_path[PATH_MAX];

/* Some file systems do not say, and are taken to have room. */
static int64_t free_bytes(void)
{
    struct statvfs system;
    return statvfs(recording_directory, &system) == 0 && system.f_blocks
               ? (int64_t)(system.f_bavail * system.f_frsize)
               : INT64_MAX;
}

static void choose_limits(struct control *control)
{
    struct control_settings *settings = &control->settings;
    if (settings->is_online)
        return;
    int64_t room = free_bytes();
    control->least_free_bytes = (uint64_t)min_i64(room / 4, LEAST_FREE_BYTES);
    if (!settings->max_bytes)
        settings->max_bytes =
            (uint64_t)min_i64(room / 2 + 1, DEFAULT_MAX_BYTES + (int64_t)settings->keep_bytes);
    uint64_t most_kept = round_up(settings->max_bytes / 2, CHUNK_MAX_BYTES) + CHUNK_MAX_BYTES;
    settings->keep_bytes = settings->keep_bytes < most_kept ? settings->keep_bytes : most_kept;
    settings->keep_bytes -= settings->keep_bytes % CHUNK_ALIGNMENT;
    control->used_bytes = settings->keep_bytes + SPARE_BYTES + settings->max_bytes / SPARE_ONE_IN;
}

static bool write_page(int descriptor)
{
    static union {
        struct control control;
        char bytes[CONTROL_BYTES];
    } page = {.control.signature = {FILE_MAGIC, FORMAT_VERSION, 0}};
    struct control *control = &page.control;
    const char *text = secure_getenv(ENV_CONTROL);
    control->settings = (struct control_settings){
        system_file_field(text, 0), system_file_field(text, 1), system_file_field(text, 2),
        system_file_field(text, 3), system_file_field(text, 4)};
    choose_limits(control);
    int ring = control->settings.keep_bytes
                   ? system_file_open(ring_path, O_WRONLY | O_CREAT | O_EXCL)
                   : -1;
    if (ring >= 0)
        system_file_close(ring);

    uint64_t now_ns = clock_read_ns(CLOCK_MONOTONIC);
    uint64_t delay_ns = control->settings.delay_ns;
    control->start_due_ns = delay_ns == NEVER_NS ? NEVER_NS : now_ns + delay_ns;
    if (!delay_ns)
        control_start(control, now_ns);
    return system_file_write(descriptor, &page, sizeof page, 0);
}

/* Another process may be making it at this moment. */
static bool becomes_whole(int descriptor)
{
    for (int naps = 0; naps < CREATOR_NAPS; naps++) {
        if (lseek(descriptor, 0, SEEK_END) >= CONTROL_BYTES)
            return true;
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = NAP_NS}, NULL);
    }
    return false;
}

void control_file_open(const char *directory)
{
    recording_directory = directory;
    struct utsname system;
    uname(&system);
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s" CONTROL_FILE_SUFFIX, directory, system.nodename) >=
            (int)sizeof path ||
        !within_size_limit(CONTROL_BYTES))
        return;
    snprintf(ring_path, sizeof ring_path, "%s/%s" RING_FILE_SUFFIX, directory, system.nodename);

    int descriptor = system_file_open(path, O_RDWR | O_CREAT | O_EXCL);
    bool is_new = descriptor >= 0;
    if (!is_new && (descriptor = system_file_open(path, O_RDWR)) < 0)
        return;
    void *page = MAP_FAILED;
    if (is_new ? write_page(descriptor) : becomes_whole(descriptor))
        page = mmap(NULL, CONTROL_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    else if (is_new)
        unlink(path);
    system_file_close(descriptor);
    if (page != MAP_FAILED)
        control_page = page;
}

static bool reach_limit(enum control_limit limit)
{
    atomic_compare_exchange_strong(&control_page->limit_reached, &(uint32_t){LIMIT_NOT_REACHED},
                                   limit);
    control_stop(control_page, clock_read_ns(CLOCK_MONOTONIC));
    return false;
}

bool control_file_spend(uint64_t bytes)
{
    struct control *control = control_page;
    if (!control->settings.max_bytes)
        return true;
    if (control->limit_reached)
        return false;
    uint64_t used = atomic_fetch_add(&control->used_bytes, bytes) + bytes;
    if (used > control->settings.max_bytes)
        return reach_limit(LIMIT_SIZE);
    if (used % BYTES_BETWEEN_LOOKS < bytes && (uint64_t)free_bytes() < control->least_free_bytes)
        return reach_limit(LIMIT_FREE_SPACE);
    return true;
}

/* No entry lies across the ring's end. */
static uint64_t take_ring_room(uint64_t bytes)
{
    uint64_t size = control_page->settings.keep_bytes;
    uint64_t head = control_page->ring_position;
    uint64_t position;
    do
        position = head % size + bytes > size ? head + size - head % size : head;
    while (!atomic_compare_exchange_weak(&control_page->ring_position, &head, position + bytes));
    return position;
}

bool ring_append(const struct process_header *process, const struct chunk_header *chunk)
{
    struct ring_entry entry = {
        .position = take_ring_room(round_up(sizeof entry + chunk->length, CHUNK_ALIGNMENT)),
        .monotonic_ns = clock_read_ns(CLOCK_MONOTONIC),
        .start_time = process->start_time,
        .pid = process->pid,
        .exec_count = process->exec_count,
        .chunk = *chunk,
    };
    entry.chunk.kind = CHUNK_EVENTS;
    entry.checksum = ring_checksum(&entry, chunk + 1);
    uint64_t offset = entry.position % control_page->settings.keep_bytes;
    int descriptor = within_size_limit(offset + sizeof entry + chunk->length)
                         ? system_file_open(ring_path, O_WRONLY)
                         : -1;
    if (descriptor < 0)
        return false;
    bool written = system_file_write(descriptor, &entry, sizeof entry, offset) &&
                   system_file_write(descriptor, chunk + 1, chunk->length, offset + sizeof entry);
    system_file_close(descriptor);
    return written;
}
