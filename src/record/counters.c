#include "record/counters.h"

#include "base/numbers.h"
#include "format/counter.h"
#include "record/process_file.h"
#include "record/thread_list.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The first two need only the mapping, which keeps the counter alive without a descriptor. */
enum way_of_reading {
    NOT_READ,
    READ_TALLY,
    READ_REGISTER,
    READ_DESCRIPTOR,
};

struct open_counter {
    enum way_of_reading way;
    int descriptor;
    uint64_t kernel_id;
    const volatile struct perf_event_mmap_page *page;
    size_t mapped_bytes;
    uint64_t last_value;
};

struct thread_counters {
    struct open_counter open[COUNTERS_MAX];
};

/* Read once, since the program may change its environment. */
static struct counter wanted[COUNTERS_MAX];
static size_t wanted_count;

static void read_wanted(void)
{
    const char *text = secure_getenv(ENV_COUNTERS);
    while (text && wanted_count < COUNTERS_MAX &&
           (text = counter_decode(text, &wanted[wanted_count])))
        wanted_count++;
}

static void note_missing_counts(const char *sentence)
{
    process_file_append_record(&(struct record){RECORD_NOTE, {RECORDED_CAVEAT}, {sentence}});
}

/* The program may have closed it, and opened something of its own under that number. */
static bool descriptor_is_ours(const struct open_counter *counter)
{
    uint64_t id = 0;
    return syscall(SYS_ioctl, counter->descriptor, PERF_EVENT_IOC_ID, &id) == 0 &&
           id == counter->kernel_id;
}

/* Far above the numbers that the program is given or chooses. */
static bool keep_descriptor(struct open_counter *counter, int descriptor)
{
    enum {
        HIGH_ENOUGH = 8192
    };
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    int64_t lowest = min_i64((int64_t)(limit.rlim_cur / 4 * 3), HIGH_ENOUGH);
    if (syscall(SYS_ioctl, descriptor, PERF_EVENT_IOC_ID, &counter->kernel_id) != 0)
        return false;
    counter->descriptor = (int)syscall(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, lowest);
    return counter->descriptor >= 0;
}

static bool may_read_register(const struct open_counter *counter)
{
#if defined(__x86_64__)
    return counter->page->cap_user_rdpmc && counter->page->index;
#else
    (void)counter;
    return false;
#endif
}

static void close_counter(struct open_counter *counter)
{
    if (counter->way == READ_DESCRIPTOR && descriptor_is_ours(counter))
        syscall(SYS_close, counter->descriptor);
    if (counter->page)
        munmap((void *)counter->page, counter->mapped_bytes);
    *counter = (struct open_counter){0};
}

static void open_counter(struct open_counter *counter, const struct counter *kind)
{
    bool is_tallied = counter_is_tallied(kind);
    int descriptor = counter_open(kind);
    if (descriptor >= 0) {
        /* A ring buffer that is mapped read-only never fills: the kernel writes over it. */
        counter->mapped_bytes = (size_t)getpagesize() * (is_tallied ? 2 : 1);
        void *page = mmap(NULL, counter->mapped_bytes, PROT_READ, MAP_SHARED, descriptor, 0);
        counter->page = page == MAP_FAILED ? NULL : page;
        if (counter->page && is_tallied)
            counter->way = READ_TALLY;
        else if (counter->page && may_read_register(counter))
            counter->way = READ_REGISTER;
        else if (keep_descriptor(counter, descriptor))
            counter->way = READ_DESCRIPTOR;
        syscall(SYS_close, descriptor);
    }
    if (counter->way == NOT_READ)
        note_missing_counts("Some threads could not open a counter, so the counts are too low.");
}

void counters_start(struct spr_thread *thread)
{
    int saved_errno = errno;
    /* The first stream is started before any other can be. */
    if (thread->chunk->stream == 0) {
        if (!wanted_count)
            read_wanted();
        for (size_t i = 0; i < wanted_count; i++)
            process_file_append_record(&(struct record){RECORD_COUNTER, {i}, {wanted[i].name}});
    }
    if (wanted_count && !thread->counters)
        thread->counters = wiped_on_fork(sizeof *thread->counters);
    for (size_t i = 0; thread->counters && i < wanted_count; i++) {
        /* It may be left from the thread that had this state before. */
        close_counter(&thread->counters->open[i]);
        open_counter(&thread->counters->open[i], &wanted[i]);
    }
    errno = saved_errno;
}

/* The kernel changes the page whenever it moves the counter, and its lock then differs. */
static bool read_register(const volatile struct perf_event_mmap_page *page, uint64_t *value)
{
    uint32_t lock, index;
    do {
        lock = page->lock;
        index = page->cap_user_rdpmc ? page->index : 0;
        *value = (uint64_t)page->offset;
#if defined(__x86_64__)
        if (index) {
            unsigned spare_bits = 64u - page->pmc_width;
            uint64_t raw = __builtin_ia32_rdpmc((int)index - 1);
            *value += (uint64_t)((int64_t)(raw << spare_bits) >> spare_bits);
        }
#endif
    } while (page->lock != lock);
    return index;
}

static bool read_descriptor(const struct open_counter *counter, uint64_t *value)
{
    int saved_errno = errno;
    bool ok = descriptor_is_ours(counter) &&
              syscall(SYS_read, counter->descriptor, value, sizeof *value) == sizeof *value;
    errno = saved_errno;
    return ok;
}

static uint64_t read_counter(struct open_counter *counter)
{
    if (counter->way == NOT_READ)
        return 0;
    if (counter->way == READ_TALLY)
        return counter->page->data_head / sizeof(struct perf_event_header);
    uint64_t value;
    if (counter->way == READ_REGISTER ? read_register(counter->page, &value)
                                      : read_descriptor(counter, &value))
        return value;

    int saved_errno = errno;
    close_counter(counter);
    note_missing_counts("A counter was closed by the program or taken by another, so the counts "
                        "are too low.");
    errno = saved_errno;
    return 0;
}

void counters_pause(struct spr_thread *thread)
{
    if (!thread->counters)
        return;
    /* All are read before any is written, which may itself be counted. */
    uint64_t rises[COUNTERS_MAX];
    size_t count = wanted_count;
    for (size_t i = 0; i < count; i++) {
        struct open_counter *counter = &thread->counters->open[i];
        uint64_t value = read_counter(counter);
        rises[i] = value > counter->last_value ? value - counter->last_value : 0;
    }
    for (size_t i = 0; i < count; i++)
        if (rises[i])
            spr_append_untimed(thread,
                               (struct event){.code = EVENT_COUNTER, .operand = {i, rises[i]}});
}

void counters_resume(struct spr_thread *thread)
{
    if (!thread->counters)
        return;
    /* The next few events must not be the ones to fault in a new page of the buffer. */
    if ((uintptr_t)thread->cursor < thread->limit)
        ((volatile uint8_t *)thread->cursor)[8 * EVENT_MAX_BYTES] = 0;
    for (size_t i = 0; i < wanted_count; i++)
        thread->counters->open[i].last_value = read_counter(&thread->counters->open[i]);
}
