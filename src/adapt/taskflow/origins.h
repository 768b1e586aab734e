/* The site of a node: where the user wrote its code, or else the call that made it. */
#pragma once

#include "record/thread.h"
#include "strandprof/taskflow/hooks.h"

struct node_site {
    uint32_t id;
    bool is_algorithm; /* one of Taskflow's, which make as many pieces as there are workers */
};

struct node_site site_of_origin(struct spr_thread *thread, const struct sp_taskflow_origin *origin);
/* For a node whose making was not seen. */
uint32_t site_of_unknown_node(struct spr_thread *thread);
uint32_t site_of_graphs(struct spr_thread *thread);
