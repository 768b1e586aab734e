/* Scenarios on locks, which make no edges, and must behave as they do without the recorder. */
#include "main_thread.h"
#include "scenario.h"
#include "virtual_clock.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;

static void on_four_threads(void *(*function)(void *))
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, function, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void *hold_half_the_time(void *unused)
{
    for (int i = 0; i < 10; i++) {
        pthread_mutex_lock(&mutex); /* exclusive */
        spend(1);
        pthread_mutex_unlock(&mutex);
        spend(1);
    }
    return unused;
}

static void exclusive(void)
{
    on_four_threads(hold_half_the_time);
}

static void *read_table(void *unused)
{
    pthread_rwlock_rdlock(&table); /* shared */
    spend(10);
    pthread_rwlock_unlock(&table);
    return unused;
}

static void readers(void)
{
    on_four_threads(read_table);
}

static void make_mutex(int (*set)(pthread_mutexattr_t *, int), int value)
{
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    set(&attributes, value);
    pthread_mutex_init(&mutex, &attributes);
}

static void *hold_twice(void *unused)
{
    pthread_mutex_lock(&mutex);
    hold_half_the_time(NULL);
    pthread_mutex_unlock(&mutex);
    spend(20);
    return unused;
}

static void recursive(void)
{
    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_RECURSIVE);
    on_four_threads(hold_twice);
}

static void *keep_main_waiting(void *holding)
{
    pthread_rwlock_wrlock(&table);
    *(atomic_int *)holding = 1;
    let_main_fall_asleep();
    spend(30);
    pthread_rwlock_unlock(&table);
    return NULL;
}

static void contended(void)
{
    atomic_int holding = 0;
    pthread_t holder;
    pthread_create(&holder, NULL, keep_main_waiting, &holding);
    while (!holding)
        usleep(100);
    pthread_rwlock_wrlock(&table); /* contended */
    spend(2);
    pthread_rwlock_unlock(&table);
    pthread_join(holder, NULL);
}

static void *die_holding(void *unused)
{
    pthread_mutex_lock(&mutex);
    return unused;
}

static void errors(void)
{
    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_ERRORCHECK);
    require(pthread_mutex_unlock(&mutex) == EPERM);
    errno = EDOM;
    require(pthread_mutex_lock(&mutex) == 0 && errno == EDOM);
    require(pthread_mutex_lock(&mutex) == EDEADLK && errno == EDOM);

    make_mutex(pthread_mutexattr_settype, PTHREAD_MUTEX_NORMAL);
    require(pthread_mutex_trylock(&mutex) == 0);
    require(pthread_mutex_timedlock(&mutex, &(struct timespec){0}) == ETIMEDOUT);

    make_mutex(pthread_mutexattr_setrobust, PTHREAD_MUTEX_ROBUST);
    pthread_t owner;
    pthread_create(&owner, NULL, die_holding, NULL);
    pthread_join(owner, NULL);
    require(pthread_mutex_lock(&mutex) == EOWNERDEAD);
    pthread_mutex_unlock(&mutex);
    for (int i = 0; i < 2; i++)
        require(pthread_mutex_lock(&mutex) == ENOTRECOVERABLE);
    spend(1);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(exclusive), NAMED(readers), NAMED(recursive), NAMED(contended),
           NAMED(errors))
    ();
    return 0;
}
