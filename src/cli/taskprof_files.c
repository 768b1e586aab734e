#include "cli/taskprof_files.h"

#include "cli/result_files.h"

enum taskprof_file {
    PARALLELISM,
    CAUSAL,
    REGIONS,
    OVERHEAD,
    DIFFERENTIAL,
};

static void write_content(FILE *file, enum taskprof_file which,
                          const struct taskprof_findings *findings)
{
    switch (which) {
    case PARALLELISM:
        taskprof_write_profile(file, findings->trace, findings->profile);
        break;
    case CAUSAL:
        taskprof_write_profile(file, findings->causal_trace, findings->causal);
        break;
    case REGIONS:
        taskprof_write_regions(file, findings->workload, findings->whatif);
        break;
    case OVERHEAD:
        taskprof_write_overhead(file, findings->workload, findings->overhead);
        break;
    case DIFFERENTIAL:
        taskprof_write_differential(file, findings->diff);
        break;
    }
}

static bool write_file(const char *directory, enum taskprof_file which,
                       const struct taskprof_findings *findings, struct error *error)
{
    static const char *const names[] = {
        [PARALLELISM] = "parallelism_profile.csv", [CAUSAL] = "causal_profile.csv",
        [REGIONS] = "regions_automatic.csv",       [OVERHEAD] = "sc_ov_profile.csv",
        [DIFFERENTIAL] = "step_diff_file.csv",
    };
    char *path = memory_printf("%s/%s", directory, names[which]);
    FILE *file = result_open(path, error);
    if (file)
        write_content(file, which, findings);
    bool ok = file && result_close(file, path, error);
    free(path);
    return ok;
}

bool taskprof_save(const char *directory, const struct taskprof_findings *findings,
                   struct error *error)
{
    const bool is_there[] = {[PARALLELISM] = findings->profile,
                             [CAUSAL] = findings->causal,
                             [REGIONS] = findings->whatif,
                             [OVERHEAD] = findings->overhead,
                             [DIFFERENTIAL] = findings->diff};
    bool ok = result_make_directory(directory, error);
    for (enum taskprof_file which = 0; ok && which < COUNT_OF(is_there); which++)
        ok = !is_there[which] || write_file(directory, which, findings, error);
    return ok;
}
