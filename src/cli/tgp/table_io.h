/* Getting a task table from what a command line names, and saving files made from it. */
#pragma once

#include "cli/verb.h"
#include "model/task_table.h"

#include <stdio.h>

/* From the first operand or the newest recording. Free the table whether or not this succeeds. */
bool table_from_trace(struct task_table *table, const struct invocation *invocation,
                      struct error *error);

/* Whether any option names one of tgp's files. */
bool names_tgp_files(const struct invocation *invocation);
/* From those files if there are any, and otherwise as above. */
bool table_for(struct task_table *table, const struct invocation *invocation, struct error *error);

typedef void table_writer(FILE *file, const struct task_table *table);
bool table_save(const struct task_table *table, table_writer *write, const char *path,
                struct error *error);
