/* Uses of the library whose times are exact under the virtual clock. */
#include "scenario.h"
#include "virtual_clock.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <strandprof.h>
#include <sys/wait.h>
#include <unistd.h>

static int now_ms;

static void until(int ms)
{
    spend(ms - now_ms);
    now_ms = ms;
}

static sp_region begin_at(int ms, const char *attribute)
{
    until(ms);
    return sp_begin("eval", sp_str("attr", attribute));
}

static void end_at(int ms, sp_region region, bool cached)
{
    until(ms);
    sp_end(region, sp_bool("cached", cached));
}

static void attributes(void)
{
    sp_region first = begin_at(0, "entity");
    sp_region second = begin_at(10, "env");
    sp_region third = begin_at(15, "entity");
    end_at(27, begin_at(20, "env"), true);
    end_at(45, third, false);
    end_at(53, begin_at(50, "entity"), true);
    end_at(70, second, false);
    sp_region sixth = begin_at(80, "tipe");
    end_at(89, begin_at(85, "entity"), true);
    end_at(110, sixth, false);
    end_at(120, first, false);
    sp_region eighth = begin_at(130, "tipe");
    end_at(185, begin_at(140, "tipe"), false);
    until(210);
    sp_end(eighth);
    until(250);
}

static void step(const char *name, int ms)
{
    SP_SCOPE(name);
    spend(ms);
}

static void values(void)
{
    char text[16] = "first";
    errno = EDOM;
    sp_region region = sp_begin(text, sp_str("text", text), sp_int("number", INT64_MIN),
                                sp_int(text, 7), sp_str("late", "early"));
    strcpy(text, "second");
    sp_mark("mark", sp_real("number", 0.1), sp_str("text", NULL));
    sp_counter("queue", 2.5);
    sp_end(region, sp_str("late", "late"));
    require(errno == EDOM);
    sp_mark("mark", sp_real("number", 1.0), sp_str("text", ""));
    sp_mark("mark", sp_int("number", 1), sp_str("type", "mine"));
    SP_SCOPE("<a>&;\"\033[1m\xff", sp_str("text", "two\nlines"));
    spend(1);
}

/* Far more strings than the recorder has slots, so names and values collide. */
static void many_strings(void)
{
    for (int i = 0; i < 20000; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", i);
        sp_end(sp_begin("item", sp_str("text", text)), sp_int("number", i));
    }
}

static void jumps(void)
{
    static jmp_buf escape;
    SP_SCOPE("all");
    sp_region outer = sp_begin("outer");
    if (!setjmp(escape)) {
        sp_begin("lost");
        sp_begin("lost");
        spend(2);
        longjmp(escape, 1);
    }
    sp_end(outer, sp_bool("caught", true));
    sp_region after = sp_begin("after");
    sp_end(outer, sp_bool("caught", false));
    spend(3);
    sp_end(after);
    spend(4);
}

static void *thread_main(void *unused)
{
    for (int i = 0; i < 20000; i++) {
        SP_SCOPE("outer", sp_int("odd", i % 2));
        SP_SCOPE("inner");
    }
    return unused;
}

static void threads(void)
{
    pthread_t all[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&all[i], NULL, thread_main, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(all[i], NULL);
}

static sp_task job;

static void *finish_job(void *region)
{
    SP_SCOPE("the other thread's own");
    sp_task_begin(&job);
    spend(4);
    sp_end(*(sp_region *)region, sp_int("attempt", 1));
    sp_task_end(&job);
    return NULL;
}

static void moves(void)
{
    job = sp_task_create("job");
    sp_task_begin(&job);
    sp_region region = sp_begin("step", sp_str("label", "job"));
    spend(3);
    sp_task_suspend(&job);
    spend(10);
    pthread_t thread;
    pthread_create(&thread, NULL, finish_job, &region);
    pthread_join(thread, NULL);
}

static void *run_job(void *task)
{
    sp_worker("pool");
    sp_task_begin(task);
    spend(3);
    sp_task_end(task);
    return NULL;
}

static void pool(void)
{
    for (int i = 0; i < 2; i++) {
        job = sp_task_create("job");
        pthread_t thread;
        pthread_create(&thread, NULL, run_job, &job);
        pthread_join(thread, NULL);
    }
}

static void tasks(void)
{
    SP_SCOPE("program");
#pragma omp parallel num_threads(2)
#pragma omp single
    {
#pragma omp task
        step("long", 30);
#pragma omp task
        step("short", 20);
    }
    spend(5);
}

static void processes(void)
{
    SP_SCOPE("parent");
    if (!fork()) {
        step("child", 2);
        return;
    }
    wait(NULL);
    char *self = realpath("/proc/self/exe", NULL);
    if (!fork() && chdir("/") == 0)
        execl(self, self, "one", NULL);
    wait(NULL);
}

static void one(void)
{
    step("one", 1);
}

static int evaluated;

static int counted(void)
{
    return evaluated++;
}

static void lazy(void)
{
    sp_region region = sp_begin(counted() ? "a" : "b", sp_int("n", counted()));
    sp_mark("mark", sp_int("n", counted()));
    sp_counter("counter", counted());
    sp_end(region, sp_int("n", counted()));
    printf("%d\n", evaluated);
}

static void inner_call(void *ms)
{
    step("inner", *(int *)ms);
}

static void outer_call(void *ms)
{
    step("outer", 7);
    require(sp_profile(inner_call, ms, "name"));
}

static void on_child(int number)
{
    (void)number;
    abort();
}

static void reports(void)
{
    signal(SIGCHLD, on_child);
    step("before", 1);
    require(sp_profile(outer_call, &(int){3}, "name"));
    sp_start();
    SP_SCOPE("spans");
    step("later", 5);
    sp_part part = sp_stop();
    step("stopped", 9);
    require(sp_report(part, "name") && sp_report(part, "type"));
    require(!sp_report(part, "nonsense"));
    require(waitpid(-1, NULL, WNOHANG | __WALL) == -1 && errno == ECHILD);
}

static void prompt(void)
{
    require(sp_profile(inner_call, &(int){3}, NULL));
}

static sp_dimension verdict(const char *name, sp_values all, void *context)
{
    static char text[64];
    SP_SCOPE("inside a callback");
    sp_dimension attribute = sp_find(all, "attr");
    sp_dimension cached = sp_find(all, "cached");
    if (cached.kind == SP_NONE)
        return sp_none();
    snprintf(text, sizeof text, "%s %s %s", name, attribute.value.text,
             cached.value.integer ? "hit" : "miss");
    return sp_str((const char *)context, text);
}

static void derived(void)
{
    sp_derive(verdict, "verdict");
    attributes();
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(attributes), NAMED(values), NAMED(many_strings), NAMED(jumps),
           NAMED(threads), NAMED(moves), NAMED(pool), NAMED(tasks), NAMED(processes), NAMED(one),
           NAMED(lazy), NAMED(reports), NAMED(prompt), NAMED(derived))
    ();
    return 0;
}
