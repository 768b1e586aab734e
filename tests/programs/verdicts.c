/* Shapes for which the plain verdict would mislead. */
#include "scenario.h"
#include "virtual_clock.h"

#include <pthread.h>
#include <unistd.h>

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

/* A shell that had not begun to wait would seem to be preempted for all that time. */
static void wait_long(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/stat", getppid());
    for (char state = 'R'; state != 'S'; usleep(200)) {
        FILE *shell = fopen(path, "r");
        require(shell && fscanf(shell, "%*s %*s %c", &state) == 1);
        fclose(shell);
    }
    doze(100000);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(halves), NAMED(idle_server), NAMED(work), NAMED(wait_long))();
    return 0;
}
