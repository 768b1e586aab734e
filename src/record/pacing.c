#include "record/pacing.h"

#include "record/process_file.h"

#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_UNREAD_BYTES = 16 << 20,
    NAP_NS = 1000000,
    MOST_NAPS = 1000,
};

void pacing_wait_for_reader(void)
{
    struct process_header *header = process_file_header;
    uint64_t read_bytes = header->read_bytes;
    for (int naps = 0; read_bytes && header->allocated_bytes > read_bytes + MOST_UNREAD_BYTES;) {
        /* Not libc's nanosleep, which is a cancellation point. */
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = NAP_NS}, NULL);
        naps = header->read_bytes == read_bytes ? naps + 1 : 0;
        /* A reader that does not move is taken to be gone, until it does. */
        if (naps >= MOST_NAPS)
            atomic_compare_exchange_strong(&header->read_bytes, &read_bytes, 0);
        read_bytes = header->read_bytes;
    }
}
