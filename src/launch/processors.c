#include "launch/processors.h"

#include "launch/cpu_quota.h"

#include <stdio.h>
#include <unistd.h>

struct processor {
    size_t number;
    long socket;     /* -1 if unknown */
    bool is_sibling; /* an earlier one in the mask is on the same core */
};

typedef VECTOR(struct processor) processor_vector;

struct cpu_mask processors_allowed(void)
{
    struct cpu_mask mask = {0};
    sched_getaffinity(0, sizeof mask, mask.sets);
    return mask;
}

void processors_allow(const struct cpu_mask *mask)
{
    sched_setaffinity(0, sizeof *mask, mask->sets);
}

/* The number that the file starts with, or -1. */
static long read_topology(const char *root, size_t cpu, const char *name)
{
    char *path = memory_printf("%s/sys/devices/system/cpu/cpu%zu/topology/%s", root, cpu, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return -1;
    char text[32];
    long number = fgets(text, sizeof text, file) ? strtol(text, NULL, 10) : -1;
    fclose(file);
    return number;
}

static int by_preference(const void *left, const void *right)
{
    const struct processor *a = left;
    const struct processor *b = right;
    if (a->is_sibling != b->is_sibling)
        return COMPARE(a->is_sibling, b->is_sibling);
    return a->socket != b->socket ? COMPARE(a->socket, b->socket) : COMPARE(a->number, b->number);
}

static processor_vector list_processors(const char *root, const struct cpu_mask *mask)
{
    processor_vector processors = {0};
    struct map cores = {0};
    for (size_t cpu = 0; cpu < 8 * sizeof *mask; cpu++) {
        if (!CPU_ISSET_S(cpu, sizeof *mask, mask->sets))
            continue;
        /* A core is named by its first hardware thread. */
        long core = read_topology(root, cpu, "thread_siblings_list");
        vector_push(&processors,
                    (struct processor){cpu, read_topology(root, cpu, "physical_package_id"),
                                       core >= 0 && map_get(&cores, (uint64_t)core)});
        map_put(&cores, (uint64_t)core, 1);
    }
    map_free(&cores);
    vector_sort(&processors, by_preference);
    return processors;
}

struct machine processors_describe(const char *root, const struct cpu_mask *mask)
{
    processor_vector processors = list_processors(root, mask);
    struct machine machine = {.online_cpus = (uint32_t)sysconf(_SC_NPROCESSORS_ONLN),
                              .allowed_cpus = (uint32_t)processors.count,
                              .quota_cpus = cpu_quota(root)};
    VECTOR_EACH(processor, &processors) {
        if (processor->is_sibling || processor->socket < 0)
            continue;
        machine.physical_cores++;
        machine.sockets +=
            processor == processors.items || processor[-1].socket != processor->socket;
    }
    vector_free(&processors);
    return machine;
}

struct cpu_mask processors_choose(const char *root, const struct cpu_mask *mask, uint32_t count)
{
    processor_vector processors = list_processors(root, mask);
    struct cpu_mask chosen = {0};
    for (size_t i = 0; i < count && i < processors.count; i++)
        CPU_SET_S(processors.items[i].number, sizeof chosen, chosen.sets);
    vector_free(&processors);
    return chosen;
}
