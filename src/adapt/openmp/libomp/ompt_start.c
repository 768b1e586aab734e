/* The runtime finds this tool by name when it starts, however late that is. */
#include "adapt/openmp/libomp/ompt.h"
#include "adapt/openmp/libomp/runtime.h"

ompt_get_task_info *ompt_task_info;

uint64_t *ompt_running_word(void)
{
    ompt_word *word = NULL;
    ompt_task_info(0, NULL, &word, NULL, NULL, NULL);
    return word;
}

static void on_thread_begin(int kind, ompt_word *word)
{
    (void)word;
    spr_self_as(kind == OMPT_THREAD_WORKER ? ROLE_WORKER : ROLE_PROGRAM);
}

static int initialize(ompt_lookup *lookup, int device, ompt_word *tool)
{
    (void)device, (void)tool;
    ompt_set_callback *set_callback = (ompt_set_callback *)lookup("ompt_set_callback");
    ompt_task_info = (ompt_get_task_info *)lookup("ompt_get_task_info");
    if (!set_callback || !ompt_task_info)
        return 0;
    set_callback(OMPT_THREAD_BEGIN, (ompt_function *)on_thread_begin);
    ompt_register_teams(set_callback);
    ompt_register_tasks(set_callback);
    ompt_is_active = true;
    return 1;
}

static void finalize(ompt_word *tool)
{
    (void)tool;
}

INTERPOSE(struct ompt_tool *, ompt_start_tool, (unsigned version, const char *runtime))
{
    (void)version, (void)runtime;
    static struct ompt_tool tool = {initialize, finalize, 0};
    return spr_self() ? &tool : NULL;
}
