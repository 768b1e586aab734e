/* The part of the OpenMP 5 tool interface that is used here, with the numbers that the standard
 * fixes. Having it here means that clang need not be installed to build. */
#pragma once

#include <stdint.h>

/* ompt_data_t */
typedef uint64_t ompt_word;

enum ompt_callback {
    OMPT_THREAD_BEGIN = 1,
    OMPT_PARALLEL_BEGIN = 3,
    OMPT_PARALLEL_END = 4,
    OMPT_TASK_CREATE = 5,
    OMPT_TASK_SCHEDULE = 6,
    OMPT_IMPLICIT_TASK = 7,
    OMPT_SYNC_REGION_WAIT = 16,
    OMPT_MUTEX_RELEASED = 17,
    OMPT_WORK = 20,
    OMPT_MASKED = 21,
    OMPT_SYNC_REGION = 23,
    OMPT_MUTEX_ACQUIRE = 26,
    OMPT_MUTEX_ACQUIRED = 27,
    OMPT_CANCEL = 30,
};

enum {
    OMPT_THREAD_WORKER = 2,
    OMPT_SCOPE_BEGIN = 1,
    OMPT_PARALLEL_LEAGUE = 0x40000000
};

enum ompt_task_flag {
    OMPT_TASK_INITIAL = 0x1,
    OMPT_TASK_EXPLICIT = 0x4,
    OMPT_TASK_UNTIED = 0x10000000,
    OMPT_TASK_FINAL = 0x20000000,
};

enum ompt_task_status {
    OMPT_TASK_COMPLETE = 1,
    OMPT_TASK_YIELD = 2,
    OMPT_TASK_CANCEL = 3,
    OMPT_TASK_DETACH = 4,
    OMPT_TASK_EARLY_FULFILL = 5,
    OMPT_TASK_LATE_FULFILL = 6,
    OMPT_TASK_SWITCH = 7,
};

/* The others are barriers too. */
enum ompt_sync_kind {
    OMPT_BARRIER_IMPLICIT = 2, /* older runtimes do not say whether it ends the region */
    OMPT_TASKWAIT = 5,
    OMPT_TASKGROUP = 6,
    OMPT_REDUCTION = 7,
    OMPT_BARRIER_IMPLICIT_PARALLEL = 9,
    OMPT_BARRIER_TEAMS = 10,
};

enum ompt_work_kind {
    OMPT_WORK_LOOP = 1,
    OMPT_WORK_SECTIONS = 2,
    OMPT_WORK_SINGLE_EXECUTOR = 3,
    OMPT_WORK_LOOP_STATIC = 10, /* and the other schedules after it */
};

enum ompt_mutex_kind {
    OMPT_MUTEX_CRITICAL = 5,
    OMPT_MUTEX_ATOMIC = 6
};

/* The start of ompt_frame_t. */
struct ompt_frame {
    void *exit_frame; /* NULL unless the task's own code is on the stack */
};

typedef void ompt_function(void);
typedef ompt_function *ompt_lookup(const char *name);
typedef int ompt_set_callback(enum ompt_callback event, ompt_function *callback);
typedef int ompt_get_task_info(int ancestor, int *flags, ompt_word **task,
                               struct ompt_frame **frame, ompt_word **parallel, int *thread_number);

struct ompt_tool {
    int (*initialize)(ompt_lookup *lookup, int device, ompt_word *tool);
    void (*finalize)(ompt_word *tool);
    ompt_word word;
};

/* Each of our files registers its own callbacks. */
void ompt_register_tasks(ompt_set_callback *set_callback);
void ompt_register_teams(ompt_set_callback *set_callback);
extern ompt_get_task_info *ompt_task_info;
