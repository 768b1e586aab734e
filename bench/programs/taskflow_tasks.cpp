// Prints the CPU nanoseconds that each empty task takes, in a graph of the shape argv[1] on
// argv[2] workers. Building the graph and running it RUNS times are both counted.
#include <taskflow/taskflow.hpp>

#include <cstdio>
#include <ctime>

constexpr int side = 300;
constexpr int runs = 10;

static double cpu_ns()
{
    timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int, char **argv)
{
    std::string shape = argv[1];
    tf::Executor executor(std::stoul(argv[2]));
    tf::Taskflow flow;
    std::vector<tf::Task> tasks;

    double start_ns = cpu_ns();
    for (int i = 0; i < side * side; i++) {
        tasks.push_back(flow.emplace([] {}).name("cell"));
        if ((shape == "chain" && i) || (shape == "wavefront" && i % side))
            tasks[i].succeed(tasks[i - 1]);
        if (shape == "wavefront" && i >= side)
            tasks[i].succeed(tasks[i - side]);
    }
    executor.run_n(flow, runs).wait();
    printf("%.2f\n", (cpu_ns() - start_ns) / (side * side * runs));
}
