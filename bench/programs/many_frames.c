/* Frames of a few empty tasks each, all on one thread. Usage: many_frames FRAMES TASKS_IN_EACH */
#include <strandprof.h>

#include <stdlib.h>

enum {
    MOST_TASKS = 1000
};

int main(int argc, char **argv)
{
    static sp_task tasks[MOST_TASKS];
    long count = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || count > MOST_TASKS)
        return 2;
    for (long frames = strtol(argv[1], NULL, 10); frames; frames--) {
        sp_frame("frame");
        for (long i = 0; i < count; i++)
            tasks[i] = sp_task_create("job");
        sp_paused waiting = sp_pause(SP_IDLE);
        for (long i = 0; i < count; i++) {
            sp_task_begin(&tasks[i]);
            sp_signal(tasks);
            sp_task_end(&tasks[i]);
        }
        sp_await(tasks);
        sp_reset(tasks);
        sp_continue(waiting);
    }
    sp_frame("frame");
    return 0;
}
