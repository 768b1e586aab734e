/* A game's loop of 1,000 frames, with one planted fault: when a door opens, the whole map of routes
 * is worked out again inside that frame. -DFIXED does a few of its rows in each frame after it. */
#include "../job_system/jobs.h"

#include <strandprof.h>

#include <math.h>
#include <stdio.h>

enum {
    WORKERS = 2,
    FRAMES = 1000,
    DOOR_OPENS_IN = 637,
    SQUADS = 8,
    SOLDIERS = 4000,
    MAP_SIDE = 1500,
#ifdef FIXED
    ROWS_IN_A_FRAME = 2,
#else
    ROWS_IN_A_FRAME = MAP_SIDE,
#endif
};

static float soldiers[SQUADS][SOLDIERS];
static float routes[MAP_SIDE][MAP_SIDE];
static int stale_rows;

static void march(void *squad)
{
    float *places = squad;
    for (int i = 0; i < SOLDIERS; i++)
        places[i] = sinf(places[i] + (float)i) + routes[0][i % MAP_SIDE];
}

static void find_routes(void)
{
    SP_SCOPE("find routes");
    for (int done = 0; done < ROWS_IN_A_FRAME && stale_rows; done++) {
        int row = --stale_rows;
        for (int column = 0; column < MAP_SIDE; column++)
            routes[row][column] = (float)cos(atan2(row, column) + log1p(hypot(row, column)));
    }
}

static double draw(void)
{
    SP_SCOPE("draw");
    double brightness = 0;
    for (int squad = 0; squad < SQUADS; squad++)
        for (int i = 0; i < SOLDIERS; i++)
            brightness += soldiers[squad][i];
    return brightness;
}

int main(void)
{
    jobs_start(WORKERS);
    double brightness = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        sp_frame("frame");
        if (frame == DOOR_OPENS_IN)
            stale_rows = MAP_SIDE;
        if (stale_rows)
            find_routes();
        struct counter marching = {0};
        for (int squad = 0; squad < SQUADS; squad++)
            job_run("march", march, soldiers[squad], &marching);
        job_wait(&marching);
        brightness = draw();
    }
    sp_frame("frame");
    jobs_stop();
    printf("the last frame's brightness is %.1f\n", brightness);
    return 0;
}
