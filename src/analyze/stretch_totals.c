#include "analyze/stretch_totals.h"

static int by_amount(const void *left, const void *right)
{
    const struct stretch_total *a = left;
    const struct stretch_total *b = right;
    return a->amount != b->amount ? COMPARE(b->amount, a->amount) : COMPARE(a->stretch, b->stretch);
}

void stretch_totals_rank(stretch_totals *totals)
{
    size_t kept = 0;
    for (stretch_id stretch = 0; stretch < totals->count; stretch++) {
        totals->items[stretch].stretch = stretch;
        if (totals->items[stretch].amount > 0)
            totals->items[kept++] = totals->items[stretch];
    }
    totals->count = kept;
    vector_sort(totals, by_amount);
}
