/* What a site says beyond its place, in the same words on disk and in the model. */
#pragma once

/* The type of a region during which a collector holds up the whole process. */
#define GC_PAUSE_TYPE "gc pause"
/* The type of a frame of a calling context. Its name, if it has one, is its full signature. */
#define FRAME_TYPE "stack frame"

enum site_trait {
    /* Of the class of its tasks. */
    CLASS_THREAD = 1,
    CLASS_RUNNABLE = 2,
    CLASS_CALLABLE = 4,
    CLASS_FORK_JOIN = 8,
    CLASS_KINDS = CLASS_THREAD | CLASS_RUNNABLE | CLASS_CALLABLE | CLASS_FORK_JOIN,
    CLASS_WORKER_LOOP = 16, /* a pool's, which runs the tasks that were handed to the pool */

    /* Of its code. What has neither of these is the application's. */
    CODE_OF_LIBRARY = 32,
    CODE_OF_RUNTIME =
        64, /* on a stack, it divides a task's frames from those of the task beneath */

    /* Of the class of a thread that only runs the task which it was given. */
    CLASS_BARE_THREAD = 128,
};
