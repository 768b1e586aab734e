#include "launch/use_sampler.h"

#include "base/numbers.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    PERIOD_NS = 100000000,
    /* With very many threads the period grows, so that measuring takes at most this of a core. */
    MEASURING_ONE_IN = 50,
};

/* One pass over the processes. Any of them may end in the middle of it. */
struct census {
    const struct map *switches_before;
    struct map switches_by_thread;
    uint64_t user_ticks, kernel_ticks, new_switches;
    VECTOR(pid_t) unvisited;
    char *text;
    size_t text_room;
};

static int64_t clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Frees the path. The text lasts until the next call, and is empty if the file has gone. */
static const char *text_of(struct census *census, char *path)
{
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return "";
    ssize_t length = getdelim(&census->text, &census->text_room, '\0', file);
    fclose(file);
    return length > 0 ? census->text : "";
}

/* A process's own times hold those of its ended threads, and its children's those it has reaped. */
static void count_times(struct census *census, pid_t process)
{
    enum {
        NAME_FIELD = 2,
        USER_FIELD = 14
    };
    const char *field = strrchr(text_of(census, memory_printf("/proc/%d/stat", process)), ')');
    for (int number = NAME_FIELD; field && number < USER_FIELD; number++)
        field = strchr(field + 1, ' ');
    for (int i = 0; field && i < 4; i++, field = strchr(field + 1, ' '))
        *(i % 2 ? &census->kernel_ticks : &census->user_ticks) += strtoull(field, NULL, 10);
}

static void count_switches(struct census *census, pid_t process, pid_t thread)
{
    static const char key[] = "voluntary_ctxt_switches:\t"; /* also the end of "nonvoluntary_..." */
    const char *status = text_of(census, memory_printf("/proc/%d/task/%d/status", process, thread));
    uint32_t switches = 0;
    while ((status = strstr(status, key)))
        switches += (uint32_t)strtoull(status += strlen(key), NULL, 10);
    if (!switches)
        return;
    uint32_t before = map_get(census->switches_before, (uint64_t)thread);
    census->new_switches += switches >= before ? switches - before : switches;
    map_put(&census->switches_by_thread, (uint64_t)thread, switches);
}

static void find_children(struct census *census, pid_t process, pid_t thread)
{
    const char *list = text_of(census, memory_printf("/proc/%d/task/%d/children", process, thread));
    char *end;
    for (long child; (child = strtol(list, &end, 10)) > 0; list = end)
        vector_push(&census->unvisited, (pid_t)child);
}

/* A parent is read before its children, so that one that is reaped meanwhile is not counted twice.
 */
static void visit(struct census *census, pid_t process)
{
    count_times(census, process);
    char *path = memory_printf("/proc/%d/task", process);
    DIR *threads = opendir(path);
    free(path);
    if (!threads)
        return;
    for (const struct dirent *entry; (entry = readdir(threads));) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        if (thread > 0) {
            count_switches(census, process, thread);
            find_children(census, process, thread);
        }
    }
    closedir(threads);
}

static double ticks_gained(uint64_t *most, uint64_t now)
{
    uint64_t gained = now > *most ? now - *most : 0;
    *most += gained;
    return (double)gained;
}

static void measure(struct use_sampler *sampler, pid_t process, int64_t now_ns)
{
    struct census census = {.switches_before = &sampler->switches_by_thread};
    for (vector_push(&census.unvisited, process); census.unvisited.count;)
        visit(&census, vector_pop(&census.unvisited));
    double passed_ns = (double)(now_ns - sampler->last_ns);
    double user = ticks_gained(&sampler->user_ticks, census.user_ticks);
    double kernel = ticks_gained(&sampler->kernel_ticks, census.kernel_ticks);
    double ticks = passed_ns / 1e9 * (double)sysconf(_SC_CLK_TCK);
    /* With no thread found, /proc is not there to be read. */
    if (!sampler->is_paused && (census.switches_by_thread.count || user > 0))
        vector_push(&sampler->measurements,
                    (struct use_measurement){now_ns, user / ticks, kernel / ticks,
                                             (double)census.new_switches * PERIOD_NS / passed_ns});
    map_free(&sampler->switches_by_thread);
    sampler->switches_by_thread = census.switches_by_thread;
    vector_free(&census.unvisited);
    free(census.text);
}

int64_t use_sampler_poll(struct use_sampler *sampler, pid_t process)
{
    int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
    if (now_ns < sampler->due_ns)
        return sampler->due_ns - now_ns;
    int64_t cpu_before_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    if (sampler->due_ns)
        measure(sampler, process, now_ns);
    int64_t cost_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_before_ns;
    sampler->last_ns = now_ns;
    sampler->due_ns = now_ns + max_i64(PERIOD_NS, cost_ns * MEASURING_ONE_IN);
    return max_i64(sampler->due_ns - clock_ns(CLOCK_MONOTONIC), 0);
}

void use_sampler_free(struct use_sampler *sampler)
{
    vector_free(&sampler->measurements);
    map_free(&sampler->switches_by_thread);
}
