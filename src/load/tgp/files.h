/* tgp's four CSV files. Each function adds one to the table. */
#pragma once

#include "base/error.h"
#include "model/task_table.h"

bool tgp_read_tasks(struct task_table *table, const char *path, struct error *error);
bool tgp_read_switches(struct task_table *table, const char *path, struct error *error);
bool tgp_read_cpu(struct task_table *table, const char *path, struct error *error);
/* Counts the lines that start or end a pause and lack their partner. */
bool tgp_read_pauses(struct task_table *table, const char *path, size_t *unpaired,
                     struct error *error);
