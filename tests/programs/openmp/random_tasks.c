/* random_tasks SEED [reference]: runs a random task program, or prints the tasks, work and span
 * that a plain reading of OpenMP's rules gives it, with the work and span of its one task site. */
#include "virtual_clock.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_STEPS = 4000,
    ADDRESSES = 3
};
enum kind {
    SPEND,
    TASK,
    TASKWAIT,
    TASKGROUP
};

struct step {
    enum kind kind;
    int cost;
    bool deferred, final;
    int reads, writes; /* addresses; ADDRESSES and up are the step's own */
    struct step *body, *next;
    long end; /* in the reference */
};

static struct step steps[MOST_STEPS];
static int step_count;
static unsigned seed;

static int below(int limit)
{
    return rand_r(&seed) / 7 % limit;
}

static struct step *generate(int depth)
{
    static const enum kind kinds[] = {SPEND, SPEND, TASK, TASK, TASK, TASK, TASKWAIT, TASKGROUP};
    struct step *first = NULL;
    for (int left = 2 + below(7); left && step_count < MOST_STEPS; left--) {
        int own = ADDRESSES + step_count;
        struct step *step = &steps[step_count++];
        *step = (struct step){.kind = depth ? kinds[below(8)] : SPEND,
                              .cost = 1 + below(20),
                              .deferred = below(8),
                              .final = !below(12),
                              .reads = below(2) ? below(ADDRESSES) : own,
                              .writes = below(3) ? own : below(ADDRESSES),
                              .next = first};
        if (step->kind == TASK || step->kind == TASKGROUP)
            step->body = generate(depth - 1);
        first = step;
    }
    return first;
}

static char memory[ADDRESSES + MOST_STEPS];

static void run(const struct step *step)
{
    for (; step; step = step->next) {
        if (step->kind == SPEND) {
            spend(step->cost);
        } else if (step->kind == TASK) {
#pragma omp task if (step->deferred) final(step->final) depend(in                                  \
                                                               : memory[step->reads])              \
    depend(out                                                                                     \
           : memory[step->writes])
            run(step->body);
        } else if (step->kind == TASKWAIT) {
#pragma omp taskwait
        } else {
#pragma omp taskgroup
            run(step->body);
        }
    }
}

struct task_state {
    const struct step *children[MOST_STEPS];
    int child_count;
    long now;
    bool in_final, in_task;
};

static long tasks, work, site_work, site_span;

static long later(long a, long b)
{
    return a > b ? a : b;
}

static long evaluate(struct step *step, struct task_state *task);

/* Returns when the child and all its descendants have ended. */
static long evaluate_child(struct step *step, struct task_state *parent)
{
    struct task_state *child = calloc(1, sizeof *child);
    child->in_task = true;
    child->in_final = parent->in_final || step->final;
    child->now = parent->now;
    for (int i = 0; i < parent->child_count; i++) {
        const struct step *elder = parent->children[i];
        if (elder->writes == step->writes || elder->writes == step->reads ||
            elder->reads == step->writes)
            child->now = later(child->now, elder->end);
    }
    long start = child->now;
    long work_before = work;
    long last = evaluate(step->body, child);
    step->end = child->now;
    free(child);

    tasks++;
    if (!parent->in_task) {
        site_work += work - work_before;
        site_span += last - start;
    }
    if (!step->deferred || parent->in_final)
        parent->now = step->end;
    parent->children[parent->child_count++] = step;
    return last;
}

/* Returns when these steps and all the tasks that descend from them have ended. */
static long evaluate(struct step *step, struct task_state *task)
{
    long last = 0;
    for (; step; step = step->next) {
        if (step->kind == SPEND) {
            task->now += step->cost;
            work += step->cost;
        } else if (step->kind == TASK) {
            last = later(last, evaluate_child(step, task));
        } else if (step->kind == TASKGROUP) {
            task->now = evaluate(step->body, task);
        } else {
            for (int i = 0; i < task->child_count; i++)
                task->now = later(task->now, task->children[i]->end);
        }
    }
    return later(last, task->now);
}

int main(int argc, char **argv)
{
    seed = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    struct step *program = generate(5);
    (void)memory;
    if (argc > 2) {
        static struct task_state root;
        long span = evaluate(program, &root);
        printf("%ld %ld %ld %ld %ld\n", tasks, work, span, site_work, site_span);
        return 0;
    }
#pragma omp parallel
#pragma omp single
    run(program);
    return 0;
}
