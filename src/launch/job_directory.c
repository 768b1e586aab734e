#include "launch/job_directory.h"

#include "base/memory.h"
#include "format/job.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DRAFT_PURPOSE "-claim"

enum {
    READ_TRIES = 500,
    READ_PAUSE_US = 10000,
};

/* The content of the job's file. Runs count on from the job's id. */
struct claim {
    uint64_t job, run;
};

static bool create_file(const char *path, const void *bytes, size_t length)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    bool is_written = write(file, bytes, length) == (ssize_t)length;
    return close(file) == 0 && is_written;
}

/* Whoever has created the file is about to write it. */
static bool read_claim(const char *directory, struct claim *claim)
{
    char *path = memory_printf("%s/" JOB_FILE_NAME, directory);
    int file = -1;
    for (int tries = 0; tries < READ_TRIES; tries++) {
        file = open(path, O_RDONLY | O_CLOEXEC);
        if (file < 0)
            break;
        ssize_t length = read(file, claim, sizeof *claim);
        close(file);
        if (length)
            break;
        usleep(READ_PAUSE_US);
    }
    free(path);
    return file >= 0;
}

static char *rank_path(const char *directory, uint64_t run, uint32_t rank, const char *purpose)
{
    return memory_printf("%s/%016" PRIx64 "-%u%s" RANK_FILE_SUFFIX, directory, run, rank, purpose);
}

enum job_claim job_directory_join(const char *path, const struct launched_rank *rank, uint64_t *run)
{
    struct claim claim = {0};
    *run = rank->job;
    if (!read_claim(path, &claim))
        return JOB_UNCLAIMED;
    if (claim.job != rank->job)
        return JOB_OTHER;
    char *entry = rank_path(path, claim.run, rank->rank, "");
    enum job_claim result = create_file(entry, "", 0) ? JOB_JOINED
                            : errno == EEXIST         ? JOB_OTHER
                                                      : JOB_FAILED;
    /* The entry was free only because a new run, claimed meanwhile, had removed it. */
    struct claim later = claim;
    if (result == JOB_JOINED && read_claim(path, &later) && later.run != claim.run) {
        unlink(entry);
        result = JOB_CHANGED;
    }
    free(entry);
    *run = claim.run + (result == JOB_OTHER);
    return result;
}

bool job_directory_claim(const char *path, const struct launched_rank *rank, uint64_t run,
                         bool replaces)
{
    struct claim claim = {rank->job, run};
    char *job_path = memory_printf("%s/" JOB_FILE_NAME, path);
    char *draft = rank_path(path, run, rank->rank, DRAFT_PURPOSE);
    bool ok = replaces ? create_file(draft, &claim, sizeof claim) && rename(draft, job_path) == 0
                       : create_file(job_path, &claim, sizeof claim) || errno == EEXIST;
    free(draft);
    free(job_path);
    return ok;
}

bool job_directory_is_claim(const char *name)
{
    return strcmp(name, JOB_FILE_NAME) == 0 || strstr(name, DRAFT_PURPOSE RANK_FILE_SUFFIX);
}

bool job_directory_is_entry(const char *name)
{
    return fnmatch("*" RANK_FILE_SUFFIX, name, 0) == 0 && !job_directory_is_claim(name);
}

/* A knock-out: of two halves of a range, the later to finish goes on for both. */
bool job_directory_leave(const char *path, const struct launched_rank *rank, uint64_t run)
{
    for (uint32_t half = 1; half < rank->ranks; half *= 2) {
        uint32_t middle = (rank->rank & ~(2 * half - 1)) + half;
        if (middle >= rank->ranks)
            continue;
        char *meeting = rank_path(path, run, middle, "-half");
        bool is_later = !create_file(meeting, "", 0) && errno == EEXIST;
        if (is_later)
            unlink(meeting);
        free(meeting);
        if (!is_later)
            return false;
    }
    return true;
}
