#include "analyze/whole_model.h"

void whole_model_archive(struct archive *archive, void *structure)
{
    struct whole_model *model = structure;
    trace_archive(archive, &model->trace);
    graph_archive(archive, &model->graph);
    archive_value(archive, &model->profile);
    archive_vector(archive, &model->profile.sites);
}
