// Private: the objects that taskflow.hpp puts into Taskflow's expressions. Each passes its operand
// on unchanged, and tells the recorder about it if there is one.
#pragma once
#pragma GCC system_header

#include "hooks.h"

#include <atomic>
#include <cstring>
#include <dlfcn.h>
#include <memory>
#include <type_traits>
#include <utility>

namespace strandprof::taskflow
{

inline const sp_taskflow_hooks *find_hooks()
{
    const void *found = dlsym(RTLD_DEFAULT, SP_TASKFLOW_HOOKS_NAME);
    dlerror();
    return static_cast<const sp_taskflow_hooks *>(found);
}

// Null unless the program runs under strandprof.
inline const sp_taskflow_hooks *const hooks = find_hooks();

#define SP_TASKFLOW_CALL(call)                                                                     \
    (::strandprof::taskflow::hooks ? ::strandprof::taskflow::hooks->call : void())

// `f(wrapped())` passes one of these where it is a call, and declares a parameter of type
// `original` where it is a declaration. So one macro sends all calls to an overload of ours.
struct wrapped {
};
using original = wrapped (*)();

// Taskflow's own code runs while one of these lives. Then the task goes on, after a key if any.
class paused
{
  public:
    paused() : was_paused(hooks && hooks->pause(false))
    {
    }
    explicit paused(const void *key) : awaited(key), was_paused(hooks && hooks->pause(true))
    {
    }
    paused(const paused &) = delete;
    ~paused()
    {
        if (awaited)
            SP_TASKFLOW_CALL(proceed_after(was_paused, awaited));
        else if (!was_paused)
            SP_TASKFLOW_CALL(proceed(was_paused));
    }

  private:
    const void *awaited = nullptr;
    bool was_paused;
};

class corunning
{
  public:
    explicit corunning(bool predicate) : has_predicate(predicate)
    {
        SP_TASKFLOW_CALL(corun_begins(&saved));
    }
    corunning(const corunning &) = delete;
    ~corunning()
    {
        SP_TASKFLOW_CALL(corun_ends(&saved, has_predicate));
    }

  private:
    sp_taskflow_saved saved;
    bool has_predicate;
};

// `counter ->* tap().fetch_sub(1)` does what `counter.fetch_sub(1)` does, and so on.
using counter = std::atomic<size_t>;

template <typename Operation> struct deferred {
    Operation apply;
};

template <typename Operation> deferred<Operation> defer(Operation apply)
{
    return {apply};
}

template <typename Operand, typename Operation>
decltype(auto) operator->*(Operand &&operand, deferred<Operation> operation)
{
    return operation.apply(std::forward<Operand>(operand));
}

struct tap {
    auto fetch_add(size_t amount, std::memory_order order = std::memory_order_seq_cst) const
    {
        return defer([=](counter &count) {
            SP_TASKFLOW_CALL(counter_raised(&count));
            return count.fetch_add(amount, order);
        });
    }

    auto fetch_sub(size_t amount, std::memory_order order = std::memory_order_seq_cst) const
    {
        return defer([=](counter &count) {
            SP_TASKFLOW_CALL(counter_lowered(&count));
            size_t before = count.fetch_sub(amount, order);
            if (before == amount)
                SP_TASKFLOW_CALL(counter_drained(&count));
            return before;
        });
    }

    auto store(size_t value, std::memory_order order = std::memory_order_seq_cst) const
    {
        return defer([=](counter &count) {
            SP_TASKFLOW_CALL(counter_stored(&count, value));
            count.store(value, order);
        });
    }

    auto load(std::memory_order order = std::memory_order_seq_cst) const
    {
        return defer([=](const counter &count) {
            SP_TASKFLOW_CALL(counter_read(&count));
            return count.load(order);
        });
    }
};

inline counter &operator->*(counter &count, tap)
{
    return count;
}

template <typename Callable, typename = void> constexpr bool has_one_body = false;
template <typename Callable>
constexpr bool has_one_body<Callable, std::void_t<decltype(&Callable::operator())>> = true;

inline sp_taskflow_origin origin_of(uint64_t *memo, const char *signature)
{
    return {memo, signature, nullptr, nullptr, false};
}

// The callable is the last of the arguments that make a node.
template <typename First, typename... Rest>
sp_taskflow_origin origin_of(uint64_t *memo, const char *signature, First &&first, Rest &&...rest)
{
    using Callable = std::decay_t<First>;
    sp_taskflow_origin origin = origin_of(memo, signature, rest...);
    if constexpr (sizeof...(Rest) == 0 && std::is_function_v<std::remove_pointer_t<Callable>>) {
        origin.body = reinterpret_cast<const void *>(static_cast<Callable>(first));
        origin.is_pointer = true;
    } else if constexpr (sizeof...(Rest) == 0 && has_one_body<Callable> &&
                         !std::is_polymorphic_v<Callable>) {
        // A pointer to a member function that is not virtual starts with its address.
        auto body = &Callable::operator();
        std::memcpy(&origin.body, &body, sizeof origin.body);
    }
    return origin;
}

} // namespace strandprof::taskflow
