#include "cli/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_CELLS = 30,
    FIRST_DELAY_MS = 400,
    REDRAW_MS = 100
};

static long long next_draw_ms;
static bool is_drawn;

void progress_show(double fraction)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000;
    if (!next_draw_ms)
        next_draw_ms = now_ms + FIRST_DELAY_MS;
    if (now_ms < next_draw_ms)
        return;
    next_draw_ms = now_ms + REDRAW_MS;
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\rLoading ", stderr);
    for (int cell = 0; cell < BAR_CELLS; cell++)
        fputs(cell < fraction * BAR_CELLS ? "█" : "░", stderr);
    fprintf(stderr, " %3.0f%%", fraction * 100);
    fflush(stderr);
    is_drawn = true;
}

void progress_done(void)
{
    if (is_drawn) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    is_drawn = false;
    next_draw_ms = 0;
}
