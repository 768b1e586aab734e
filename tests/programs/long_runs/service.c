/* Does what each line of its input says, and answers "done": "tasks N" runs N tasks, "regions N"
 * makes N regions, "spin" makes them until the next line comes, and "threads N" starts N threads.
 * "exec" tries one that fails, and "die" is a SIGKILL with no answer. */
#include "scenario.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <strandprof.h>
#include <unistd.h>

static void make_regions(long count)
{
    static const char *const colours[] = {"red", "green", "blue"};
    for (long i = 0; i < count; i++) {
        sp_region request = sp_begin("request", sp_str("colour", colours[i % 3]));
        sp_end(sp_begin(colours[i % 3]));
        sp_end(request);
    }
}

static void run_tasks(long count)
{
#pragma omp parallel num_threads(2)
#pragma omp single
    for (long i = 0; i < count; i++) {
#pragma omp task
        make_regions(1);
    }
}

static void *serve_one(void *unused)
{
    make_regions(1);
    return unused;
}

static void obey(const char *line)
{
    long count = strtol(line + strcspn(line, " "), NULL, 10);
    if (strncmp(line, "tasks", 5) == 0)
        run_tasks(count);
    else if (strncmp(line, "regions", 7) == 0)
        make_regions(count);
    else if (strncmp(line, "exec", 4) == 0)
        execl("./absent", "absent", NULL);
    else if (strncmp(line, "die", 3) == 0)
        raise(SIGKILL);
    for (pthread_t thread; strncmp(line, "threads", 7) == 0 && count--; pthread_join(thread, NULL))
        require(pthread_create(&thread, NULL, serve_one, NULL) == 0);
    puts("done");
    fflush(stdout);
    while (strncmp(line, "spin", 4) == 0 && !poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0))
        make_regions(100);
}

static void *serve(void *name)
{
    pthread_setname_np(pthread_self(), "listener");
    sp_region session = sp_begin((const char *)name);
    char line[64];
    while (fgets(line, sizeof line, stdin))
        obey(line);
    sp_end(session);
    return NULL;
}

int main(void)
{
    char name[] = "session 7";
    pthread_t thread;
    require(pthread_create(&thread, NULL, serve, name) == 0);
    pthread_join(thread, NULL);
    return 3;
}
