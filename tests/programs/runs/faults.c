/* Tasks that take a known number of page faults. */
#include "scenario.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void touch(size_t pages)
{
    size_t bytes = pages * (size_t)getpagesize();
    volatile char *memory =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, bytes, MADV_NOHUGEPAGE);
    for (size_t at = 0; at < bytes; at += (size_t)getpagesize())
        memory[at] = 1;
    munmap((void *)memory, bytes);
}

static void tasks(void)
{
    const char *asked = getenv("PAGES");
    size_t pages = asked ? strtoul(asked, NULL, 10) : 1000;
#pragma omp parallel
#pragma omp single
    {
        for (int i = 0; i < 8; i++) {
#pragma omp task /* touching */
            touch(pages);
        }
        /* Enough events to fault in every page of the recorder's buffers. */
        for (int i = 0; i < 30000; i++) {
#pragma omp task
            __asm__ volatile("");
        }
#pragma omp taskwait
    }
}

static void in_child(void)
{
    if (fork() == 0)
        tasks();
    wait(NULL);
}

/* Closes all that it does not know of, and opens a file of its own under every number. */
static void reuses_descriptors(void)
{
    closefrom(3);
    int own = open("own.txt", O_RDONLY);
    require(own == 3);
    while (dup(own) >= 0)
        continue;
    for (int spare = 10; spare < 20; spare++)
        close(spare);
    tasks();
    require(lseek(own, 0, SEEK_CUR) == 0);
    for (int descriptor = 20; descriptor < sysconf(_SC_OPEN_MAX); descriptor++)
        require(fcntl(descriptor, F_GETFD) == 0);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(tasks), NAMED(in_child), NAMED(reuses_descriptors))();
    return 0;
}
