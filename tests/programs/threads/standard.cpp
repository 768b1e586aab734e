// Scenarios on the C++ library's threads. Its waits wake nobody unless somebody is asleep.
#include "main_thread.h"
#include "virtual_clock.h"

#include <barrier>
#include <condition_variable>
#include <future>
#include <latch>
#include <map>
#include <semaphore>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

static void threads()
{
    std::vector<std::thread> all;
    spend(1);
    for (int ms : {10, 20, 30})
        all.emplace_back(spend, ms); // in a vector
    for (std::thread &thread : all)
        thread.join();
    std::jthread([] { spend(4); }); // alone
}

// Starting a thread is no cancellation point, though the recorder then reads the program's file.
static void pending_cancellation()
{
    std::thread inner;
    std::thread([&] {
        pthread_cancel(pthread_self());
        inner = std::thread(spend, 2);
    }).join();
    inner.join();
    spend(1);
}

static void async()
{
    auto slow = std::async(std::launch::async, [] { return spend(20), 7; }); // slow
    auto fast = std::async(std::launch::async, [] {
        spend(5);
        throw 3;
    });
    try {
        fast.get();
    } catch (int ms) {
        spend(ms);
    }
    spend(slow.get());
}

// The other thread works for 10 and lets the main thread go, which then works for 5.
template <typename Give, typename Take> static void hand_over(Give give, Take take)
{
    std::jthread other([&] {
        spend(10);
        let_main_fall_asleep();
        give();
        spend(1);
    });
    take();
    spend(5);
}

static void future()
{
    std::promise<void> promise;
    std::future<void> result = promise.get_future();
    hand_over([&] { promise.set_value(); }, [&] { result.get(); });
}

static void latch()
{
    std::latch done(1);
    hand_over([&] { done.count_down(); }, [&] { done.wait(); });
}

static void barrier()
{
    std::barrier both(2);
    hand_over([&] { both.arrive_and_wait(); }, [&] { both.arrive_and_wait(); });
}

static void semaphore()
{
    std::binary_semaphore ready(0);
    hand_over([&] { ready.release(); }, [&] { ready.acquire(); });
}

static void condition()
{
    std::mutex mutex;
    std::condition_variable changed;
    bool ready = false;
    hand_over(
        [&] {
            std::lock_guard held(mutex);
            ready = true;
            changed.notify_one();
        },
        [&] {
            std::unique_lock held(mutex);
            changed.wait(held, [&] { return ready; });
        });
}

int main(int, char **argv)
{
    const std::map<std::string, void (*)()> scenarios = {
        {"threads", threads},
        {"async", async},
        {"pending_cancellation", pending_cancellation},
        {"future", future},
        {"latch", latch},
        {"barrier", barrier},
        {"semaphore", semaphore},
        {"condition", condition}};
    scenarios.at(argv[1])();
}
