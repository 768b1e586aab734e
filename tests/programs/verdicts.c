/* Shapes for which the plain verdict would mislead. */
#include "scenario.h"
#include "virtual_clock.h"

#include <pthread.h>

static void *half(void *unused)
{
    spend(100);
    return unused;
}

/* Each half is all on one path, and yet not serial. */
static void halves(void)
{
    pthread_t thread;
    require(pthread_create(&thread, NULL, half, NULL) == 0);
    spend(90);
    pthread_join(thread, NULL);
}

static void idle_server(void)
{
    for (int request = 0; request < 4; request++) {
        doze(100000);
        pthread_t thread;
        require(pthread_create(&thread, NULL, half, NULL) == 0);
        pthread_join(thread, NULL);
    }
}

static void work(void)
{
    spend(100);
}

static void wait_long(void)
{
    doze(100000);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(halves), NAMED(idle_server), NAMED(work), NAMED(wait_long))();
    return 0;
}
