/* Two processes, each of which has 0.4 s of CPU time in one long region, and then naps. */
#include <strandprof.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void)
{
    pid_t child = fork();
    sp_region spin = sp_begin("spin");
    while (clock() < CLOCKS_PER_SEC * 4 / 10)
        continue;
    sp_end(spin);
    for (int nap = 0; nap < 30; nap++) {
        SP_SCOPE("nap");
        usleep(10000);
    }
    return child && wait(NULL) != child;
}
