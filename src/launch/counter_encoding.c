#include "launch/counter_encoding.h"

#include "load/recording/counter_names.h"

#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPELLINGS = 6
};

/* TaskProf's raw codes mean other things on other CPUs, so each of its counters is looked up under
 * the names that successive CPUs give that event. The first that this CPU has is taken. */
static const char *const spellings[TASKPROF_COUNTERS][SPELLINGS] = {
    {"PERF_COUNT_HW_CPU_CYCLES"},
    {"PERF_COUNT_HW_INSTRUCTIONS"},
    {"MEM_LOAD_L3_HIT_RETIRED:XSNP_HITM", "MEM_LOAD_L3_HIT_RETIRED:XSNP_FWD",
     "MEM_LOAD_UOPS_L3_HIT_RETIRED:XSNP_HITM", "MEM_LOAD_UOPS_LLC_HIT_RETIRED:XSNP_HITM"},
    {"MEM_LOAD_L3_MISS_RETIRED:REMOTE_HITM", "MEM_LOAD_UOPS_L3_MISS_RETIRED:REMOTE_HITM",
     "MEM_LOAD_UOPS_LLC_MISS_RETIRED:REMOTE_HITM"},
    {"MEM_LOAD_L3_MISS_RETIRED:LOCAL_DRAM", "MEM_LOAD_UOPS_L3_MISS_RETIRED:LOCAL_DRAM",
     "MEM_LOAD_UOPS_LLC_MISS_RETIRED:LOCAL_DRAM"},
    {"MEM_LOAD_L3_MISS_RETIRED:REMOTE_DRAM", "MEM_LOAD_UOPS_L3_MISS_RETIRED:REMOTE_DRAM",
     "MEM_LOAD_UOPS_LLC_MISS_RETIRED:REMOTE_DRAM"},
    {"PERF_COUNT_SW_PAGE_FAULTS"},
    {"MEM_LOAD_RETIRED:L3_MISS", "MEM_LOAD_UOPS_RETIRED:L3_MISS",
     "PERF_COUNT_HW_CACHE_LL:READ:MISS"},
    {"L1D:ALL_M_REPLACEMENT"},
    {"L1D:M_EVICT"},
    {"L1D:REPLACEMENT"},
    {"ARITH:FPU_DIV_ACTIVE", "ARITH:FP_DIVIDER_ACTIVE", "ARITH:DIVIDER_ACTIVE"},
};

static int ask_libpfm(const char *name, struct counter *counter)
{
    struct perf_event_attr attributes = {0};
    pfm_perf_encode_arg_t request = {.attr = &attributes, .size = sizeof request};
    int result = pfm_initialize();
    if (result == PFM_SUCCESS)
        result = pfm_get_os_event_encoding(name, PFM_PLM3, PFM_OS_PERF_EVENT, &request);
    counter->type = attributes.type;
    counter->config = attributes.config;
    counter->config1 = attributes.config1;
    counter->config2 = attributes.config2;
    counter->modes = (attributes.exclude_user ? 0 : COUNT_IN_USER) |
                     (attributes.exclude_kernel ? 0 : COUNT_IN_KERNEL);
    /* These happen only in the kernel. */
    if (attributes.type == PERF_TYPE_SOFTWARE &&
        (attributes.config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
         attributes.config == PERF_COUNT_SW_CPU_MIGRATIONS))
        counter->modes |= COUNT_IN_KERNEL;
    return result;
}

static bool find_taskprof_counter(int number, struct counter *counter, struct error *error)
{
    snprintf(counter->name, sizeof counter->name, "%s", taskprof_counter_names[number]);
    for (const char *const *name = spellings[number]; *name; name++)
        if (ask_libpfm(*name, counter) == PFM_SUCCESS)
            return true;
    return error_set(error, "this CPU has no event for %s that libpfm4 knows, such as Intel's %s",
                     counter->name, spellings[number][0]);
}

static bool is_raw_code(const char *name)
{
    size_t digits = *name == 'r' ? strspn(name + 1, "0123456789abcdefABCDEF") : 0;
    return digits && digits <= 16 && !name[1 + digits];
}

bool counter_encoding_find(const char *name, struct counter *counter, struct error *error)
{
    *counter = (struct counter){.type = PERF_TYPE_RAW, .modes = COUNT_IN_USER};
    int number = taskprof_counter(name);
    if (number >= 0)
        return find_taskprof_counter(number, counter, error);
    if (is_raw_code(name))
        counter->config = strtoull(name + 1, NULL, 16);
    else if (strchr(name, ';') || strlen(name) >= sizeof counter->name ||
             ask_libpfm(name, counter) != PFM_SUCCESS)
        return error_set(error, "libpfm4 knows no such event on this CPU; try CYCLES, "
                                "INSTRUCTIONS, PAGE_FAULTS, or a raw code such as r04d2");
    snprintf(counter->name, sizeof counter->name, "%s", name);
    return true;
}
