/* Brings oneTBB and the unwinder into a process that started without them. */
#include <tbb/task_group.h>

extern "C" int run()
{
    tbb::task_group group;
    for (int i = 0; i < 100; i++)
        group.run([] { throw 1; });
    try {
        group.wait();
    } catch (int thrown) {
        return thrown;
    }
    return 0;
}
