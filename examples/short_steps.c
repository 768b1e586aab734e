/* Moves particles through a field, step by step. Its fault: one thread updates the field in every
 * step. No one update is as long as the set-up, but together they are far longer.
 * Build it with -DFIXED for the cure. */
#include <math.h>
#include <stdio.h>

enum {
    STEPS = 60,
    CELLS = 4096,
    MODES = 100,
    GROUPS = 4,
    PARTICLES = 150000,
    WARMING_ROUNDS = 4,
};

static double field[CELLS];
static double positions[GROUPS][PARTICLES];

static void update_cell(int cell, int step)
{
    for (int mode = 1; mode <= MODES; mode++)
        field[cell] += sin((double)(cell + step) * mode / CELLS) / MODES;
}

static void move(double *group)
{
    for (int i = 0; i < PARTICLES; i++)
        group[i] = fabs(sin(group[i] + field[i % CELLS]));
}

int main(void)
{
    for (int round = 0; round < WARMING_ROUNDS; round++)
        for (int cell = 0; cell < CELLS; cell++)
            update_cell(cell, round);
#pragma omp parallel
#pragma omp single
    for (int step = 0; step < STEPS; step++) {
#ifdef FIXED
#pragma omp taskloop grainsize(CELLS / 16)
#endif
        for (int cell = 0; cell < CELLS; cell++)
            update_cell(cell, step);

        for (int group = 0; group < GROUPS; group++) {
#pragma omp task /* the fault ends */
            move(positions[group]);
        }
#pragma omp taskwait /* the fault begins */
        positions[0][0] = step;
    }
    printf("%.6f\n", positions[GROUPS - 1][PARTICLES - 1]);
    return 0;
}
