/* A spread over ranks, in a table. */
#pragma once

#include "analyze/dimensions/spread.h"
#include "render/cost.h"
#include "render/table.h"

enum {
    SPREAD_FIGURES = 5
};

#define SPREAD_COLUMNS(is_shown)                                                                   \
    COLUMN_IF(is_shown, "rank_min", "rank min"), COLUMN_IF(is_shown, "rank_mean", "rank mean"),    \
        COLUMN_IF(is_shown, "rank_max", "rank max"), COLUMN_IF(is_shown, "max_rank", "on rank"),   \
        COLUMN_IF(is_shown, "imbalance", "imbalance")

#define SPREAD_CELLS(trace, spread)                                                                \
    spread_cell(trace, spread, 0), spread_cell(trace, spread, 1), spread_cell(trace, spread, 2),   \
        spread_cell(trace, spread, 3), spread_cell(trace, spread, 4)

/* The imbalance is the greatest rank's part over the mean. */
static inline struct cell spread_cell(const struct trace *trace, const struct spread *spread,
                                      size_t figure)
{
    if (!spread->ranks)
        return cell_none();
    uint32_t ranks = trace->job.recorded_ranks;
    const struct cell cells[SPREAD_FIGURES] = {
        cost_cell(trace, spread_least(trace, spread)),
        cost_cell(trace, spread_mean(trace, spread)),
        cost_cell(trace, spread->most),
        cell_integer(spread->most_rank),
        cell_ratio(spread->sum ? ratio(spread->most, spread->sum) * ranks : 1),
    };
    return cells[figure];
}
