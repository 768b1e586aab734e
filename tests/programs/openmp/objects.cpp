/* Task arguments that need constructors and unusual alignment, in a template and a namespace. */
#include "virtual_clock.h"

#include <atomic>
#include <cstdio>

namespace shapes
{
std::atomic<int> alive;

struct alignas(128) counted {
    int cost = 1;
    counted()
    {
        alive++;
    }
    counted(const counted &other) : cost(other.cost)
    {
        alive++;
    }
    ~counted()
    {
        alive--;
    }
};

template <typename Object> struct maker {
    __attribute__((noinline)) static void make(Object object)
    {
        for (int i = 0; i < 100; i++) {
#pragma omp task firstprivate(object) /* copies */
            spend(object.cost);
        }
#pragma omp taskloop firstprivate(object) num_tasks(4)
        for (int i = 0; i < 8; i++)
            spend(object.cost);
    }
};
} // namespace shapes

int main()
{
#pragma omp parallel
#pragma omp single
    shapes::maker<shapes::counted>::make({});
    std::printf("%d alive\n", shapes::alive.load());
}
