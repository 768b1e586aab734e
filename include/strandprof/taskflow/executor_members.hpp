// Private: the members that taskflow.hpp adds to tf::Executor. None is data or virtual, so the
// class keeps its layout. Those for functions that a release lacks are never instantiated.
// Parentheses keep the two public names from the macros that rename the originals.
#pragma once
#pragma GCC system_header

#include "taps.hpp"

// Runs the original of that name between two statements.
#define SP_TASKFLOW_WRAP(name, before, after)                                                      \
    template <typename... Arguments>                                                               \
    decltype(auto) strandprof##name(::strandprof::taskflow::wrapped, Arguments &&...arguments)     \
    {                                                                                              \
        using namespace ::strandprof::taskflow;                                                    \
        struct at_exit {                                                                           \
            ~at_exit()                                                                             \
            {                                                                                      \
                after;                                                                             \
            }                                                                                      \
        } on_return;                                                                               \
        before;                                                                                    \
        return strandprof##name(typename std::conditional_t<true, original, void(Arguments...)>(), \
                                std::forward<Arguments>(arguments)...);                            \
    }

#define SP_TASKFLOW_ARGUMENT(number) std::get<number>(std::tie(arguments...))

// clang-format off
#define SP_TASKFLOW_EXECUTOR_MEMBERS                                                               \
  public:                                                                                          \
    static void strandprof_emplaced(Node *, sp_taskflow_origin);                                   \
    static void strandprof_spawned(Node *, sp_taskflow_origin);                                    \
    void (wait_for_all)(); \
    template <typename Graph, typename... Rest>                                                    \
    Future<void> (run_until)(Graph &&graph, Rest &&...rest)                                        \
    {                                                                                              \
        return strandprof_run_until(::strandprof::taskflow::wrapped(), std::forward<Graph>(graph), \
                                    std::forward<Rest>(rest)...);                                  \
    }                                                                                              \
                                                                                                   \
  private:                                                                                         \
    static sp_taskflow_node strandprof_describe(const Node *);                                     \
    static void strandprof_visit(Node *, bool is_cancelled);                                       \
    static void strandprof_set_up(::strandprof::taskflow::counter &);                              \
    static void strandprof_submitted(Topology &);                                                  \
    static const void *strandprof_counter(const Topology *);                                       \
    static const void *strandprof_counter(const Node *);                                           \
    static const void *strandprof_counter(const AsyncTask &);                                      \
    SP_TASKFLOW_WRAP(_spawn, paused pause; SP_TASKFLOW_CALL(executor_starts(this)), )              \
    SP_TASKFLOW_WRAP(_wait_for_task, SP_TASKFLOW_CALL(worker_looks(this)), )                       \
    SP_TASKFLOW_WRAP(_wait_for_all, paused pause(this), )                                          \
    SP_TASKFLOW_WRAP(_run_until, paused pause, )                                                   \
    SP_TASKFLOW_WRAP(_schedule, paused pause, )                                                    \
    SP_TASKFLOW_WRAP(_invoke, , SP_TASKFLOW_CALL(visits_end()))                                    \
    SP_TASKFLOW_WRAP(_observer_epilogue, SP_TASKFLOW_CALL(code_returned()), )                      \
    SP_TASKFLOW_WRAP(_corun_until, corunning corun(true), )                                        \
    SP_TASKFLOW_WRAP(_corun_graph, corunning corun(false), )                                       \
    SP_TASKFLOW_WRAP(_decrement_topology, SP_TASKFLOW_CALL(left_executor(this)), )                 \
    SP_TASKFLOW_WRAP(_decrement_topology_and_notify, SP_TASKFLOW_CALL(left_executor(this)), )      \
    SP_TASKFLOW_WRAP(_tear_down_invoke, strandprof_visit(SP_TASKFLOW_ARGUMENT(1), true), )         \
    SP_TASKFLOW_WRAP(_tear_down_topology,                                                          \
        SP_TASKFLOW_CALL(graph_drained(strandprof_counter(SP_TASKFLOW_ARGUMENT(1)))),              \
        SP_TASKFLOW_CALL(graph_finished()))                                                        \
    SP_TASKFLOW_WRAP(_tear_down_dependent_async,                                                   \
        SP_TASKFLOW_CALL(signal(strandprof_counter(SP_TASKFLOW_ARGUMENT(1)), true)), )             \
    SP_TASKFLOW_WRAP(_process_dependent_async,                                                     \
        paused pause; SP_TASKFLOW_CALL(depends_on(strandprof_counter(SP_TASKFLOW_ARGUMENT(1)))),   \
        SP_TASKFLOW_CALL(depends_on(nullptr)))
// clang-format on
