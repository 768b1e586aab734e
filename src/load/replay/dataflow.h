/* For runtimes that run a graph of nodes, each as often as its edges say. A graph is a family that
 * its launcher creates. Edges are counted, not ticketed, so threads share nothing to record one. */
#pragma once

#include "load/replay/state.h"

event_handler on_executor, on_begin_node, on_graph_end, on_feed, on_gather;
