#include "load/recording/control_page.h"

#include "load/recording/record_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

char *control_page_path(const char *directory, const char *host)
{
    return memory_printf("%s/%s" CONTROL_FILE_SUFFIX, directory, host);
}

bool control_page_read(const char *path, struct control *control, struct error *error)
{
    *control = (struct control){.period_count = 1, .periods = {{.end_ns = NEVER_NS}}};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno == ENOENT || error_from_errno(error, "%s", path);
    bool is_whole = read(descriptor, control, sizeof *control) == sizeof *control;
    close(descriptor);
    if (!is_whole)
        return error_set(error, "%s: cut short", path);
    return signature_check(&control->signature, path, error) &&
           (control->period_count <= CONTROL_PERIODS ||
            error_set(error, "%s: damaged: it has too many periods", path));
}

uint64_t monotonic_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t thread_cpu_ns(uint32_t pid, uint32_t tid)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/%u/task/%u/schedstat", pid, tid);
    FILE *file = fopen(text, "re");
    if (!file)
        return 0;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return strtoull(text, NULL, 10);
}
