// Records before main and after it, and calls exit while workers are recording.
#include <strandprof.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace
{

struct witness {
    explicit witness(const char *last_words) noexcept : last_words(last_words)
    {
        SP_SCOPE("constructor");
    }
    ~witness()
    {
        SP_SCOPE(last_words);
    }
    const char *last_words;
};

witness global("static destructor");
thread_local witness local("thread-local destructor");
std::atomic<int> busy_workers;

void keep_recording()
{
    for (bool first = true;; first = false) {
        sp_mark("worker");
        busy_workers += first;
        std::this_thread::yield();
    }
}

void at_exit()
{
    SP_SCOPE("atexit");
}

__attribute__((destructor(101))) void last_of_all()
{
    SP_SCOPE("last destructor");
}

} // namespace

int main()
{
    std::atexit(at_exit);
    std::thread([] { (void)&local; }).join();
    (void)&local;
    for (int i = 0; i < 2; i++)
        std::thread(keep_recording).detach();
    while (busy_workers < 2)
        std::this_thread::yield();
    std::exit(4);
}
