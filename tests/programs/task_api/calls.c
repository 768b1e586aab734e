/* Each call of the task API on its own. This is also compiled as C++. */
#include "scenario.h"
#include "virtual_clock.h"

#include <pthread.h>
#include <signal.h>
#include <strandprof/tasks.h>
#include <unistd.h>

static int key;

static void run_task(int ms, void (*before)(void), void (*after)(void))
{
    sp_task task = sp_task_create("job");
    sp_task_begin(&task);
    if (before)
        before();
    spend(ms);
    if (after)
        after();
    sp_task_end(&task);
}

static void signal_key(void)
{
    sp_signal(&key);
}

static void send_key(void)
{
    sp_send(&key);
}

static void receive_key(void)
{
    sp_receive(&key);
}

static void counter(void)
{
    run_task(10, NULL, signal_key);
    run_task(3, NULL, signal_key);
    spend(4);
    sp_await(&key);
    spend(1);
}

static void signal_in_the_middle(void)
{
    sp_task task = sp_task_create(NULL);
    sp_task_begin(&task);
    spend(2);
    sp_signal(&key);
    spend(5);
    sp_task_end(&task);
    sp_await(&key);
    spend(10);
}

static void reset(void)
{
    run_task(10, NULL, signal_key);
    sp_reset(&key);
    run_task(3, NULL, signal_key);
    sp_await(&key);
    spend(8);
}

static void channel(void)
{
    run_task(10, NULL, send_key);
    run_task(1, NULL, send_key);
    run_task(2, receive_key, NULL);
    run_task(20, receive_key, NULL);
}

static void pauses(void)
{
    spend(1);
    sp_paused outer = sp_pause(SP_SCHEDULING);
    spend(100);
    sp_paused inner = sp_pause(SP_SPINNING);
    spend(1000);
    run_task(5, NULL, NULL);
    spend(1000);
    sp_continue(inner);
    spend(100);
    sp_continue(outer);
    spend(2);
}

static void *resume(void *task)
{
    sp_worker("elsewhere");
    spend(1000);
    sp_task_begin((sp_task *)task);
    spend(1);
    sp_task_suspend((sp_task *)task);
    spend(1000);
    return NULL;
}

static void migration(void)
{
    sp_task task = sp_task_create("traveller");
    for (int trip = 0; trip < 3; trip++) {
        for (int stay = 0; stay < 100; stay++) {
            sp_task_begin(&task);
            spend(1);
            sp_task_suspend(&task);
        }
        pthread_t thread;
        require(pthread_create(&thread, NULL, resume, &task) == 0);
        pthread_join(thread, NULL);
    }
    sp_task_begin(&task);
    sp_task_end(&task);
}

static void pause_moves_with_task(void)
{
    sp_task task = sp_task_create("paused");
    sp_task_begin(&task);
    sp_paused paused = sp_pause(SP_IDLE);
    sp_task_suspend(&task);
    spend(3);
    sp_task_begin(&task);
    spend(1000);
    sp_continue(paused);
    spend(2);
    sp_task_end(&task);
}

static void hold_lock(void)
{
    sp_paused waiting = sp_pause(SP_LOCKING);
    spend(7);
    sp_continue(waiting);
    sp_lock_acquired(&key);
    spend(9);
    sp_lock_released(&key);
}

static void lock(void)
{
    for (int i = 0; i < 10; i++)
        run_task(1, hold_lock, NULL);
}

static void misuse(void)
{
    sp_task task = sp_task_create("twice");
    sp_task_end(&task);
    sp_task_begin(&task);
    spend(2);
    sp_task_end(&task);
    sp_task_end(&task);
    sp_task_suspend(&task);
    spend(1);
}

static void *work_and_tell(void *id)
{
    spend(50);
    __atomic_store_n((pid_t *)id, gettid(), __ATOMIC_SEQ_CST);
    return NULL;
}

static void *do_nothing(void *unused)
{
    return unused;
}

/* A pool's thread, which is no task, takes over the handle of one that nobody joined. */
static void reused_handle(void)
{
    static pid_t id;
    pthread_t thread;
    pthread_create(&thread, NULL, work_and_tell, &id);
    pthread_detach(thread);
    while (!__atomic_load_n(&id, __ATOMIC_SEQ_CST) || tgkill(getpid(), id, 0) == 0)
        usleep(100);
    sp_paused paused = sp_pause(SP_SCHEDULING);
    pthread_create(&thread, NULL, do_nothing, NULL);
    sp_continue(paused);
    pthread_join(thread, NULL);
    spend(20);
}

static void arguments(void)
{
    int evaluated = 0;
    sp_signal((evaluated++, &key));
    sp_task task = sp_task_create((evaluated++, "unrun"));
    sp_task_begin(&task);
    sp_task_end(&task);
    printf("%d\n", evaluated);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(counter), NAMED(signal_in_the_middle), NAMED(reset), NAMED(channel),
           NAMED(pauses), NAMED(migration), NAMED(pause_moves_with_task), NAMED(lock),
           NAMED(misuse), NAMED(reused_handle), NAMED(arguments))
    ();
    return 0;
}
