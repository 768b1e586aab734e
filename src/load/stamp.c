#include "load/stamp.h"

#include "base/hash.h"
#include "load/recording/directory.h"

#include <dirent.h>
#include <sys/stat.h>

struct survey {
    uint64_t bytes, hash;
    bool is_directory;
};

static void add_file(struct survey *survey, const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return;
    int64_t facts[] = {(int64_t)status->st_ino, status->st_size,        status->st_mtim.tv_sec,
                       status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
    survey->hash += hash_bytes(0, facts, sizeof facts);
    survey->bytes += (uint64_t)status->st_size;
}

static struct survey survey_files(const char *path)
{
    DIR *directory = opendir(path);
    struct survey survey = {.is_directory = directory};
    struct stat status;
    if (!directory) {
        if (strcmp(path, "-") != 0 && stat(path, &status) == 0)
            add_file(&survey, &status);
        return survey;
    }
    /* Loading itself saves the symbols. */
    for (struct dirent *entry; (entry = readdir(directory));)
        if (strcmp(entry->d_name, SYMBOLS_FILE_NAME) != 0 &&
            fstatat(dirfd(directory), entry->d_name, &status, 0) == 0)
            add_file(&survey, &status);
    closedir(directory);
    return survey;
}

uint64_t trace_bytes(const char *path)
{
    return survey_files(path).bytes;
}

uint64_t trace_stamp(const char *path)
{
    struct survey survey = survey_files(path);
    if (!survey.is_directory)
        return survey.hash;
    struct recording recording;
    bool is_settled = recording_open(&recording, path, &(struct error){0}) &&
                      !recording_is_being_written(&recording);
    recording_close(&recording);
    return is_settled ? survey.hash : 0;
}
