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

/* The runtime takes a millisecond to start, which is not the program's work. */
static SPR_THREAD_LOCAL bool paused_for_start;

static void on_thread_begin(int kind, ompt_word *word)
{
    (void)word;
    struct spr_thread *thread =
        spr_self_as(kind == OMPT_THREAD_WORKER ? ROLE_WORKER : ROLE_PROGRAM);
    if (thread && paused_for_start)
        spr_continue(thread, EVENT_CONTINUE);
    paused_for_start = false;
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
    struct spr_thread *thread = spr_self();
    paused_for_start = thread && !thread->in_runtime;
    if (paused_for_start)
        spr_pause(thread, 0, PAUSE_RUNTIME);
    return thread ? &tool : NULL;
}
