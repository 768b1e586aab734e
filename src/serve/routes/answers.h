/* One function for each route. Those that take an inquiry write its fields, or else its error. */
#pragma once

#include "serve/routes/inquiry.h"

bool answer_outline(struct inquiry *inquiry);

bool answer_timeline(struct inquiry *inquiry);
bool answer_strands(struct inquiry *inquiry);

bool answer_ranking(struct inquiry *inquiry);
bool answer_search(struct inquiry *inquiry);
bool answer_totals(struct inquiry *inquiry);
bool answer_slice(struct inquiry *inquiry);

bool answer_step(struct inquiry *inquiry);
bool answer_locate(struct inquiry *inquiry);
bool answer_edges(struct inquiry *inquiry);
bool answer_messages(struct inquiry *inquiry);

bool answer_curves(struct inquiry *inquiry);

/* `base` may be NULL. */
struct reply answer_analysis(struct viewer *viewer, const struct query *query,
                             struct subject *subject, struct subject *base);

/* A message that starts with the path, from the file's name on. Any other stays whole. */
const char *without_directory(const char *message, const char *path);
