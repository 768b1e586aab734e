/* Folds tasks that ran inline into the tasks that they ran in. */
#pragma once

#include "base/error.h"
#include "model/task_table.h"

struct aggregation {
    size_t executed, folded;
};

/* Leaves the rows that ran and did not fold, in their order, each with the sizes of those that
 * folded into it. Fails if outer tasks form a cycle; the message starts with a row's line. */
bool aggregate_rows(struct task_table *table, struct aggregation *aggregation, struct error *error);
