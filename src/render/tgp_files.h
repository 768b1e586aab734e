/* The CSV files that tgp's profiler writes. */
#pragma once

#include "model/task_table.h"

#include <stdio.h>

void tgp_write_tasks(FILE *file, const struct task_table *table);
/* The other form of tasks.csv. */
void tgp_write_contexts(FILE *file, const struct task_table *table);
void tgp_write_switches(FILE *file, const struct task_table *table);
void tgp_write_cpu(FILE *file, const struct task_table *table);
/* As its GC filter heads the same columns. */
void tgp_write_filtered_cpu(FILE *file, const struct task_table *table);
void tgp_write_pauses(FILE *file, const struct task_table *table);
