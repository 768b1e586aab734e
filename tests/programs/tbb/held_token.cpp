// A pipeline of two tokens, in which one thread is held up before it gives its token back. oneTBB
// then starts each later item from the task that has just finished the one before.
#include "scenarios.h"

#include <atomic>
#include <dlfcn.h>
#include <tbb/parallel_pipeline.h>

enum {
    ITEMS = 8
};

static std::atomic<int> changed, written;
static thread_local bool holds;

// The task that leaves a serial stage spawns the next item's, and only then returns its token.
void tbb::detail::r1::spawn(d1::task &task, d1::task_group_context &context)
{
    static void *next =
        dlsym(RTLD_NEXT, "_ZN3tbb6detail2r15spawnERNS0_2d14taskERNS2_18task_group_contextE");
    reinterpret_cast<void (*)(d1::task &, d1::task_group_context &)>(next)(task, context);
    while (holds && written < ITEMS)
        usleep(100);
}

static void held_token()
{
    using tbb::filter_mode;
    int next = 0;
    auto read = [&](tbb::flow_control &control) {
        holds = false;
        next == ITEMS ? control.stop() : spend(1);
        return ++next;
    };
    auto change = [](int item) { return spend(20), changed++, item; };
    auto write = [](int item) {
        spend(5);
        holds = item == 1;
        // The second item gets the time to queue up behind this one.
        while (holds && changed < 2)
            usleep(100);
        usleep(holds ? 20000 : 0);
        written++;
    };
    tbb::parallel_pipeline(2, tbb::make_filter<void, int>(filter_mode::serial_in_order, read) &
                                  tbb::make_filter<int, int>(filter_mode::parallel, change) &
                                  tbb::make_filter<int, void>(filter_mode::serial_in_order, write));
}

int main()
{
    return run_scenario(held_token, "4");
}
