// Lets `strandprof run` see the tasks and edges of Taskflow 3.6 to 4.x. Compile with
// `-include strandprof/taskflow.hpp`, or include this before any header of Taskflow's. Nothing has
// to be linked, and the program still runs without strandprof. See docs/taskflow.md.
//
// Taskflow's observers are not told who submits or waits, so this includes its core headers under
// macros that wrap a few private names. No type's layout changes, and no such macro stays defined.
#pragma once

#if __cplusplus >= 201703L && !defined(STRANDPROF_DISABLE) && __has_include(<taskflow/taskflow.hpp>)
#pragma GCC system_header

#ifdef TF_VERSION
#error "include <strandprof/taskflow.hpp> before Taskflow's own headers"
#endif

#include "taskflow/executor_members.hpp"

// A wait on a future that is ready makes no call that the recorder could see.
#if defined(__GLIBCXX__) && !defined(_GLIBCXX_FUTURE)
#include <bits/atomic_futex.h>
#define _M_load_when_equal(state, order)                                                           \
    _M_load_when_equal((::strandprof::taskflow::paused(&_M_status), state), order)
#define _M_store_notify_all(state, order)                                                          \
    _M_store_notify_all((SP_TASKFLOW_CALL(signal(&_M_status, true)), state), order)
#include <future>
#undef _M_load_when_equal
#undef _M_store_notify_all
#else
#include <future>
namespace strandprof::taskflow
{
inline const bool futures_unseen = (SP_TASKFLOW_CALL(futures_unseen()), true);
}
#endif

// 3.8 alone has these defaults in taskflow.hpp, which comes last here.
#if __has_include(<taskflow/core/freelist.hpp>) && !__has_include(<taskflow/core/runtime.hpp>)
#ifndef TF_DEFAULT_BOUNDED_TASK_QUEUE_LOG_SIZE
#define TF_DEFAULT_BOUNDED_TASK_QUEUE_LOG_SIZE 8
#endif
#ifndef TF_DEFAULT_UNBOUNDED_TASK_QUEUE_LOG_SIZE
#define TF_DEFAULT_UNBOUNDED_TASK_QUEUE_LOG_SIZE 10
#endif
#endif

// All that the wrapped headers include comes first, out of the macros' reach.
#include <tuple>
#if __has_include(<taskflow/observer/tfprof.hpp>)
#include <taskflow/observer/tfprof.hpp>
#else
#include <taskflow/core/observer.hpp>
#endif
#include <taskflow/core/async_task.hpp>
#if __has_include(<taskflow/core/freelist.hpp>)
#include <taskflow/core/freelist.hpp>
#endif
#if __has_include(<taskflow/algorithm/partitioner.hpp>)
#include <taskflow/algorithm/partitioner.hpp>
#endif

namespace strandprof::taskflow
{
template <typename Node> void emplaced(Node *node, const sp_taskflow_origin &origin);
}

#define SP_TASKFLOW_MEMO                                                                           \
    [] {                                                                                           \
        static uint64_t memo;                                                                      \
        return &memo;                                                                              \
    }()
#define SP_TASKFLOW_NEW_NODE(report, ...)                                                          \
    ->*::strandprof::taskflow::defer(                                                              \
           [origin = ::strandprof::taskflow::origin_of(SP_TASKFLOW_MEMO, __PRETTY_FUNCTION__,      \
                                                       ##__VA_ARGS__)](::tf::Node *made) {         \
               if (::strandprof::taskflow::hooks)                                                  \
                   report(made, origin);                                                           \
               return made;                                                                        \
           })

#define _emplace_back(...)                                                                         \
    _emplace_back(__VA_ARGS__) SP_TASKFLOW_NEW_NODE(::strandprof::taskflow::emplaced, ##__VA_ARGS__)
#include <taskflow/core/taskflow.hpp>
#undef _emplace_back

#define SP_TASKFLOW_WRAPPED(name, ...)                                                             \
    strandprof##name(::strandprof::taskflow::wrapped(), ##__VA_ARGS__)
#define _spawn(...) SP_TASKFLOW_WRAPPED(_spawn, __VA_ARGS__)
#define _wait_for_task(...) SP_TASKFLOW_WRAPPED(_wait_for_task, __VA_ARGS__)
#define _schedule(...) SP_TASKFLOW_WRAPPED(_schedule, __VA_ARGS__)
#define _invoke(...) SP_TASKFLOW_WRAPPED(_invoke, __VA_ARGS__)
#define _observer_epilogue(...) SP_TASKFLOW_WRAPPED(_observer_epilogue, __VA_ARGS__)
#define _corun_until(...) SP_TASKFLOW_WRAPPED(_corun_until, __VA_ARGS__)
#define _corun_graph(...) SP_TASKFLOW_WRAPPED(_corun_graph, __VA_ARGS__)
#define _consume_graph(...) SP_TASKFLOW_WRAPPED(_corun_graph, __VA_ARGS__)
#define _decrement_topology() SP_TASKFLOW_WRAPPED(_decrement_topology)
#define _decrement_topology_and_notify() SP_TASKFLOW_WRAPPED(_decrement_topology_and_notify)
#define _tear_down_invoke(...) SP_TASKFLOW_WRAPPED(_tear_down_invoke, __VA_ARGS__)
#define _tear_down_topology(...) SP_TASKFLOW_WRAPPED(_tear_down_topology, __VA_ARGS__)
#define _tear_down_dependent_async(...) SP_TASKFLOW_WRAPPED(_tear_down_dependent_async, __VA_ARGS__)
#define _process_dependent_async(...) SP_TASKFLOW_WRAPPED(_process_dependent_async, __VA_ARGS__)
#define _process_async_dependent(...) SP_TASKFLOW_WRAPPED(_process_dependent_async, __VA_ARGS__)
#define _join_counter _join_counter->*::strandprof::taskflow::tap()
#define animate(...) animate(__VA_ARGS__) SP_TASKFLOW_NEW_NODE(::tf::Executor::strandprof_spawned)

// The class's first line names this friend, and so takes our members in.
#define FlowBuilder                                                                                \
    FlowBuilder;                                                                                   \
    SP_TASKFLOW_EXECUTOR_MEMBERS friend class FlowBuilder
#define wait_for_all() SP_TASKFLOW_WRAPPED(_wait_for_all)
#define run_until(...) SP_TASKFLOW_WRAPPED(_run_until, __VA_ARGS__)
#define index()                                                                                    \
    index() +                                                                                      \
        (__builtin_strcmp(__func__, "strandprof_invoke") ? 0 : (strandprof_visit(node, false), 0))
#define yield() yield(), SP_TASKFLOW_CALL(worker_yields())
#define has_env(name)                                                                              \
    (has_env(name) &&                                                                              \
     !(::strandprof::taskflow::hooks && ::strandprof::taskflow::hooks->profiler_is_ours()))
#define _set_up_join_counter()                                                                     \
    _join_counter->*::strandprof::taskflow::defer(&Executor::strandprof_set_up)
#define SP_TASKFLOW_QUEUED(item, ...)                                                              \
    (item)->*::strandprof::taskflow::defer([](auto &&queued) -> decltype(auto) {                   \
        if constexpr (std::is_convertible_v<decltype(queued), std::shared_ptr<Topology>>)          \
            strandprof_submitted(*queued);                                                         \
        return std::forward<decltype(queued)>(queued);                                             \
    }),                                                                                            \
        ##__VA_ARGS__
#define push(...) push(SP_TASKFLOW_QUEUED(__VA_ARGS__))
#define _fetch_enqueue(...) _fetch_enqueue(SP_TASKFLOW_QUEUED(__VA_ARGS__))
#include <taskflow/core/executor.hpp>
#undef FlowBuilder
#undef wait_for_all
#undef index
#undef yield
#undef has_env
#undef _set_up_join_counter
#undef push
#undef _fetch_enqueue

#if __has_include(<taskflow/core/runtime.hpp>)
#include <taskflow/core/runtime.hpp>
#endif
#include <taskflow/core/async.hpp>
#if __has_include(<taskflow/core/task_group.hpp>)
#include <taskflow/core/task_group.hpp>
#endif
#undef run_until
#undef _spawn
#undef _wait_for_task
#undef _schedule
#undef _invoke
#undef _observer_epilogue
#undef _corun_until
#undef _corun_graph
#undef _consume_graph
#undef _decrement_topology
#undef _decrement_topology_and_notify
#undef _tear_down_invoke
#undef _tear_down_topology
#undef _tear_down_dependent_async
#undef _process_dependent_async
#undef _process_async_dependent
#undef _join_counter
#undef animate

#include <taskflow/taskflow.hpp>

#include "taskflow/nodes.hpp"

#endif
