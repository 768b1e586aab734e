#include "serve/viewer.h"

#include <limits.h>
#include <sys/stat.h>

void viewer_init(struct viewer *viewer, const struct reader *reader)
{
    *viewer = (struct viewer){.reader = reader};
    sem_init(&viewer->free_analysts, 0, ANALYSES_AT_ONCE);
    pthread_mutex_init(&viewer->lock, NULL);
}

struct subject *viewer_subject(struct viewer *viewer, size_t id)
{
    pthread_mutex_lock(&viewer->lock);
    struct subject *subject = id < viewer->subject_count ? viewer->subjects[id] : NULL;
    pthread_mutex_unlock(&viewer->lock);
    return subject;
}

bool viewer_stop(struct viewer *viewer)
{
    bool is_idle = true;
    struct subject *subject;
    for (size_t id = 0; (subject = viewer_subject(viewer, id)); id++) {
        pthread_mutex_lock(&subject->lock);
        subject_stop(subject);
        is_idle &= !subject_is_loading(subject);
        pthread_mutex_unlock(&subject->lock);
    }
    return is_idle;
}

void viewer_remove_files(struct viewer *viewer)
{
    while (viewer->made_paths.count) {
        char *path = vector_pop(&viewer->made_paths);
        remove(path);
        free(path);
    }
    if (viewer->directory)
        cache_tidy();
    viewer->directory = NULL;
}

void viewer_free(struct viewer *viewer)
{
    for (size_t id = 0; id < viewer->subject_count; id++)
        subject_close(viewer->subjects[id]);
    viewer_remove_files(viewer);
    vector_free(&viewer->made_paths);
    sem_destroy(&viewer->free_analysts);
    pthread_mutex_destroy(&viewer->lock);
}

static char *name_of(const char *path)
{
    char *trimmed = memory_copy_text(path);
    for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/';)
        trimmed[--length] = '\0';
    const char *name = basename(trimmed);
    return memmove(trimmed, name, strlen(name) + 1);
}

uint32_t viewer_open(struct viewer *viewer, const char *path, bool shows_progress,
                     struct error *error)
{
    char *name = name_of(path);
    struct subject *subject = subject_open(viewer->reader, path, name, shows_progress);
    free(name);
    pthread_mutex_lock(&subject->lock);
    bool ok = subject_await(subject, STAGE_SLICES, error);
    pthread_mutex_unlock(&subject->lock);

    pthread_mutex_lock(&viewer->lock);
    uint32_t id = (uint32_t)viewer->subject_count;
    ok = ok && (id < MOST_SUBJECTS || error_set(error, TOO_MANY_SUBJECTS, MOST_SUBJECTS));
    if (ok)
        viewer->subjects[viewer->subject_count++] = subject;
    pthread_mutex_unlock(&viewer->lock);
    if (!ok)
        subject_close(subject);
    return ok ? id : NO_ID;
}

static bool make_directory(struct viewer *viewer, struct error *error)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *path = memory_printf("%s/strandprof-XXXXXX", parent);
    if (!mkdtemp(path)) {
        free(path);
        return error_from_errno(error, "cannot make a directory in %s", parent);
    }
    vector_push(&viewer->made_paths, viewer->directory = path);
    return true;
}

/* Each file has a directory of its own, so that it can keep its name, which the loaders show. */
FILE *viewer_new_file(struct viewer *viewer, const char *name, const char **path,
                      struct error *error)
{
    FILE *file = NULL;
    name = basename(name);
    pthread_mutex_lock(&viewer->lock);
    if (viewer->directory || make_directory(viewer, error)) {
        char *parent = memory_printf("%s/%zu", viewer->directory, viewer->made_paths.count);
        char *made =
            memory_printf("%s/%.*s", parent, NAME_MAX, name[strspn(name, ".")] ? name : "trace");
        vector_push(&viewer->made_paths, parent);
        vector_push(&viewer->made_paths, made);
        *path = made;
        if (mkdir(parent, 0700) != 0 || !(file = fopen(made, "wxe")))
            error_from_errno(error, "%s", made);
    }
    pthread_mutex_unlock(&viewer->lock);
    return file;
}
