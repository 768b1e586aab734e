// Private: the members of tf::Executor that read Taskflow's nodes for the recorder.
#pragma once
#pragma GCC system_header

static_assert(TF_VERSION >= 300600, "strandprof needs Taskflow 3.6 or later");
static_assert(sizeof(tf::Node) >= SP_TASKFLOW_NODE_MIN_BYTES, "each node needs a cell of its own");

namespace tf
{

inline void Executor::wait_for_all()
{
    strandprof_wait_for_all(::strandprof::taskflow::wrapped());
}

inline const void *Executor::strandprof_counter(const Topology *topology)
{
    return topology ? &topology->_join_counter : nullptr;
}

inline const void *Executor::strandprof_counter(const Node *node)
{
    return node ? &node->_join_counter : nullptr;
}

inline const void *Executor::strandprof_counter(const AsyncTask &task)
{
#if TF_VERSION < 300700
    return strandprof_counter(task._node.get());
#else
    return strandprof_counter(task._node);
#endif
}

inline sp_taskflow_node Executor::strandprof_describe(const Node *node)
{
    TaskType type = TaskView(*node).type();
    return {&node->_join_counter,
            node->_parent ? &node->_parent->_join_counter : strandprof_counter(node->_topology),
            node->_name.data(),
            node->_name.size(),
            type == TaskType::ASYNC,
            type != TaskType::PLACEHOLDER && type != TaskType::MODULE};
}

inline void Executor::strandprof_emplaced(Node *node, sp_taskflow_origin origin)
{
    origin.type = to_string(TaskView(*node).type());
    ::strandprof::taskflow::hooks->emplaced(&node->_join_counter, &origin);
}

inline void Executor::strandprof_spawned(Node *node, sp_taskflow_origin origin)
{
    origin.type = to_string(TaskType::ASYNC);
    sp_taskflow_node described = strandprof_describe(node);
    ::strandprof::taskflow::hooks->spawned(&described, &origin);
}

inline void Executor::strandprof_visit(Node *node, bool is_cancelled)
{
    if (!::strandprof::taskflow::hooks)
        return;
    sp_taskflow_node described = strandprof_describe(node);
    described.runs_code &= !is_cancelled;
    ::strandprof::taskflow::hooks->visit(&described);
}

// Releases differ in what they call the node at that place, so it is found from its counter.
inline void Executor::strandprof_set_up(::strandprof::taskflow::counter &count)
{
    char *node = reinterpret_cast<char *>(&count) - offsetof(Node, _join_counter);
    reinterpret_cast<Node *>(node)->_set_up_join_counter();
    SP_TASKFLOW_CALL(set_up(&count));
}

inline void Executor::strandprof_submitted(Topology &topology)
{
    const std::string &name = topology._taskflow.name();
    SP_TASKFLOW_CALL(submitted(&topology._join_counter, name.data(), name.size()));
}

} // namespace tf

template <typename Node>
void strandprof::taskflow::emplaced(Node *node, const sp_taskflow_origin &origin)
{
    tf::Executor::strandprof_emplaced(node, origin);
}
