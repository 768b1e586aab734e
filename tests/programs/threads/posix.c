/* Scenarios on POSIX and C11 threads. Each has one work and one span, however it is scheduled. */
#include "scenario.h"
#include "virtual_clock.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <threads.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_barrier_t barrier;
static sem_t full, empty;
static atomic_int stage;

static pthread_t start(void *(*function)(void *), intptr_t argument)
{
    pthread_t thread;
    require(pthread_create(&thread, NULL, function, (void *)argument) == 0);
    return thread;
}

static intptr_t join(pthread_t thread)
{
    void *result;
    require(pthread_join(thread, &result) == 0);
    return (intptr_t)result;
}

/* Orders threads behind the recorder's back. */
static void reach_stage(int wanted)
{
    while (stage < wanted)
        usleep(100);
}

static void *spend_argument(void *ms)
{
    spend((int)(intptr_t)ms);
    return ms;
}

static void fork_join(void)
{
    spend(1);
    pthread_t first = start(spend_argument, 10);
    pthread_t second = start(spend_argument, 30);
    spend(5);
    require(join(first) == 10 && join(second) == 30);
    spend(2);
}

static void *tree(void *depth)
{
    spend(1);
    if (depth) {
        pthread_t left = start(tree, (intptr_t)depth - 1);
        pthread_t right = start(tree, (intptr_t)depth - 1);
        join(left);
        join(right);
        spend(1);
    }
    return NULL;
}

static void nested(void)
{
    tree((void *)4);
}

static void *spend_and_tell(void *ms)
{
    spend_argument(ms);
    stage++;
    return NULL;
}

/* The second thread takes over the handle of the first, which nobody joined. */
static void detached(void)
{
    pthread_detach(start(spend_and_tell, 50));
    reach_stage(1);
    usleep(5000);
    join(start(spend_argument, 3));
    spend(1);
}

static void other_joins(void)
{
    struct timespec never = {.tv_sec = INT32_MAX};
    pthread_t thread = start(spend_argument, 10);
    while (pthread_tryjoin_np(thread, NULL) == EBUSY)
        usleep(100);
    require(pthread_timedjoin_np(start(spend_argument, 20), NULL, &never) == 0);
    require(pthread_clockjoin_np(start(spend_argument, 40), NULL, CLOCK_REALTIME, &never) == 0);
    spend(1);
}

static void spend_in_cleanup(void *ms)
{
    spend_argument(ms);
}

static void *exit_early(void *key)
{
    pthread_setspecific(*(pthread_key_t *)key, (void *)4);
    spend(2);
    pthread_exit((void *)7);
}

static void exit_and_destructors(void)
{
    join(start(spend_argument, 1));
    pthread_key_t key;
    pthread_key_create(&key, spend_in_cleanup);
    require(join(start(exit_early, (intptr_t)&key)) == 7);
    spend(8);
}

static void *wait_forever(void *unused)
{
    spend(2);
    pthread_cleanup_push(spend_in_cleanup, (void *)4);
    pthread_mutex_lock(&mutex);
    for (;;)
        pthread_cond_wait(&changed, &mutex);
    pthread_cleanup_pop(false);
    return unused;
}

static void cancelled(void)
{
    pthread_t thread = start(wait_forever, 0);
    pthread_cancel(thread);
    require(join(thread) == (intptr_t)PTHREAD_CANCELED);
    spend(1);
}

static void failed_creation(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SIZE_MAX / 4);
    pthread_t thread;
    require(pthread_create(&thread, &attributes, spend_argument, NULL) != 0);
    spend(3);
}

/* In each round, another of the three is the slow one. */
static void *rounds(void *index)
{
    for (intptr_t round = 0; round < 30; round++) {
        spend(round % 3 == (intptr_t)index ? 5 : 1);
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void barriers(void)
{
    pthread_barrier_init(&barrier, NULL, 3);
    pthread_t others[] = {start(rounds, 1), start(rounds, 2)};
    rounds(0);
    join(others[0]);
    join(others[1]);
}

static void *produce(void *count)
{
    for (intptr_t i = 0; i < (intptr_t)count; i++) {
        sem_wait(&empty);
        spend(3);
        sem_post(&full);
    }
    stage++;
    return NULL;
}

static void consume(int slots, int count, bool after_producer)
{
    sem_init(&empty, 0, slots);
    sem_init(&full, 0, 0);
    pthread_t producer = start(produce, count);
    reach_stage(after_producer);
    for (int i = 0; i < count; i++) {
        require((after_producer && i % 2 ? sem_trywait(&full) : sem_wait(&full)) == 0);
        spend(2);
        sem_post(&empty);
    }
    join(producer);
}

static void one_slot(void)
{
    consume(1, 100, false);
}

static void four_slots(void)
{
    consume(4, 100, false);
}

static void nobody_blocks(void)
{
    consume(10, 10, true);
}

static void *take_one(void *unused)
{
    sem_wait(&full);
    spend(4);
    return unused;
}

static void several_takers(void)
{
    sem_init(&full, 0, 0);
    pthread_t takers[] = {start(take_one, 0), start(take_one, 0)};
    spend(6);
    sem_post(&full);
    sem_post(&full);
    join(takers[0]);
    join(takers[1]);
}

static void *post_and_tell(void *ms)
{
    spend_argument(ms);
    sem_post(&full);
    stage++;
    return NULL;
}

/* The unit that was there from the start follows nothing. */
static void initial_unit(void)
{
    sem_init(&full, 0, 1);
    pthread_t poster = start(post_and_tell, 10);
    reach_stage(1);
    take_one(NULL);
    join(poster);
}

static int finished;

static void *finish_and_signal(void *ms)
{
    spend_argument(ms);
    pthread_mutex_lock(&mutex);
    finished++;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void condition(void)
{
    pthread_mutex_lock(&mutex);
    pthread_t threads[] = {start(finish_and_signal, 30), start(finish_and_signal, 10)};
    while (finished < 2)
        pthread_cond_wait(&changed, &mutex);
    pthread_mutex_unlock(&mutex);
    spend(5);
    join(threads[0]);
    join(threads[1]);
}

static void timed_out(void)
{
    pthread_t thread = start(finish_and_signal, 30);
    pthread_mutex_lock(&mutex);
    do
        pthread_mutex_unlock(&mutex), usleep(100), pthread_mutex_lock(&mutex);
    while (!finished);
    require(pthread_cond_timedwait(&changed, &mutex, &(struct timespec){0}) == ETIMEDOUT);
    pthread_mutex_unlock(&mutex);
    spend(5);
    join(thread);
}

static mtx_t c11_mutex;
static cnd_t c11_changed;

static int c11_worker(void *unused)
{
    (void)unused;
    spend(10);
    mtx_lock(&c11_mutex);
    finished = 1;
    cnd_broadcast(&c11_changed);
    mtx_unlock(&c11_mutex);
    spend(2);
    return -3;
}

static void c11(void)
{
    mtx_init(&c11_mutex, mtx_plain);
    cnd_init(&c11_changed);
    thrd_t thread;
    int result;
    mtx_lock(&c11_mutex);
    require(mtx_trylock(&c11_mutex) == thrd_busy);
    require(thrd_create(&thread, c11_worker, NULL) == thrd_success);
    while (!finished)
        cnd_wait(&c11_changed, &c11_mutex);
    mtx_unlock(&c11_mutex);
    spend(4);
    require(thrd_join(thread, &result) == thrd_success && result == -3);
    require(thrd_create(&thread, c11_worker, NULL) == thrd_success);
    thrd_join(thread, NULL);
    spend(1);
}

static void *yield_a_while(void *unused)
{
    for (int i = 0; i < 100; i++)
        sched_yield();
    spend(1);
    return unused;
}

static void yielding(void)
{
    join(start(yield_a_while, 0));
}

static void *churn(void *detaches)
{
    for (int i = 0; i < 10000 && !stage; i++) {
        pthread_t kept = start(spend_argument, 0);
        if (detaches)
            pthread_detach(start(spend_argument, 0));
        join(kept);
    }
    return NULL;
}

/* Every join is on the critical path, while other threads keep taking over the same handles. */
static void stressed_joins(void)
{
    pthread_t others[] = {start(churn, false), start(churn, true)};
    const char *count = getenv("STRESSED_JOINS");
    for (long left = count ? strtol(count, NULL, 10) : 0; left; left--)
        join(start(spend_argument, 1));
    stage++;
    join(others[0]);
    join(others[1]);
}

static void *stay_named(void *name)
{
    if (name) {
        pthread_setname_np(pthread_self(), name);
    } else {
        stage++;
        reach_stage(3);
    }
    sem_wait(&full);
    stage++;
    sem_wait(&empty);
    return NULL;
}

static void named(void)
{
    sem_init(&full, 0, 2);
    sem_init(&empty, 0, 0);
    start(stay_named, (intptr_t) "by itself");
    pthread_t other = start(stay_named, 0);
    reach_stage(2);
    pthread_setname_np(other, "by another");
    stage++;
    reach_stage(4);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(fork_join), NAMED(nested), NAMED(detached), NAMED(other_joins),
           NAMED(exit_and_destructors), NAMED(cancelled), NAMED(failed_creation), NAMED(barriers),
           NAMED(one_slot), NAMED(four_slots), NAMED(nobody_blocks), NAMED(initial_unit),
           NAMED(several_takers), NAMED(condition), NAMED(timed_out), NAMED(c11), NAMED(yielding),
           NAMED(stressed_joins), NAMED(named))
    ();
    return 0;
}
