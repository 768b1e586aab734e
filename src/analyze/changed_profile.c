#include "analyze/changed_profile.h"

void profile_restore_work(struct parallelism_profile *changed,
                          const struct parallelism_profile *real)
{
    VECTOR(int64_t) work_by_site = {0};
    VECTOR_EACH(row, &real->sites) {
        vector_cover(&work_by_site, row->site);
        work_by_site.items[row->site] = row->work;
    }
    changed->work = real->work;
    VECTOR_EACH(row, &changed->sites)
        if (row->site < work_by_site.count)
            row->work = work_by_site.items[row->site];
    vector_free(&work_by_site);
}
