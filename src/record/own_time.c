#include "record/own_time.h"

#include "record/checkpoint.h"
#include "record/process_file.h"

#include <errno.h>
#include <pthread.h>

void spr_on_own_time(struct spr_thread *thread, void (*function)(void *), void *argument)
{
    int saved_errno = errno;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    bool was_in_runtime = thread->in_runtime;
    thread->in_runtime = true;
    if (thread->chunk && !process_file_stopped() && thread->phase != PHASE_STOPPED &&
        spr_enter(thread)) {
        struct open_checkpoint open =
            checkpoint_open(thread, clock_read_ticks(thread->use_processor_clock));
        function(argument);
        open.took_long = true;
        checkpoint_close(thread, &open);
        spr_leave(thread);
    } else {
        function(argument);
    }
    thread->in_runtime = was_in_runtime;
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
}
