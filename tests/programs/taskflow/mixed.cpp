// With MAKER, the file that makes the executor. Without, the one that uses it.
#include <taskflow/taskflow.hpp>

std::unique_ptr<tf::Executor> make_executor();

#ifdef MAKER
std::unique_ptr<tf::Executor> make_executor()
{
    return std::make_unique<tf::Executor>(2);
}

#else
int main()
{
    std::unique_ptr<tf::Executor> executor = make_executor();
    tf::Taskflow flow;
    int sum = 0;
    flow.emplace([&] { sum += 1; }).name("first").precede(flow.emplace([&] { sum += 2; }));
    executor->run(flow).wait();
    printf("%d\n", sum);
}
#endif
