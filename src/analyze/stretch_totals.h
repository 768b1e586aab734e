/* Some quantity, summed by the code that it is charged to. */
#pragma once

#include "model/graph.h"

struct stretch_total {
    stretch_id stretch;
    uint64_t steps;
    int64_t amount;
};

typedef VECTOR(struct stretch_total) stretch_totals;

static inline void stretch_totals_add(stretch_totals *totals, stretch_id stretch, int64_t amount)
{
    vector_cover(totals, stretch);
    totals->items[stretch].steps++;
    totals->items[stretch].amount += amount;
}

/* Ends the adding: leaves those above zero, the largest first. */
void stretch_totals_rank(stretch_totals *totals);
