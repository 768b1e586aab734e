#include "base/cache.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* An entry is a directory with an archive, and a link to the file that it was made from. It has a
 * name of the second kind while it is being written. */
#define ENTRY_PATTERN "*.kept"
#define DRAFT_PATTERN "draft-*"
#define SOURCE_LINK_NAME "source"

static const double DEFAULT_CAP_GB = 20;
static const double SPARED_DISK_BYTES = 4e9;

enum {
    ENTRY_LIFE_S = 7 * 24 * 3600,
};

double cache_cap_bytes(void)
{
    const char *text = getenv("STRANDPROF_CACHE_GB");
    return (text && *text ? strtod(text, NULL) : DEFAULT_CAP_GB) * 1e9;
}

static double usable_bytes(int root)
{
    struct statvfs disk;
    return fstatvfs(root, &disk) == 0
               ? (double)disk.f_bavail * (double)disk.f_frsize - SPARED_DISK_BYTES
               : 0;
}

static int open_directory(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Returns -1 unless the directory is ours alone. */
static int open_root(bool may_create)
{
    const char *given = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    struct rlimit file_size;
    if (!(cache_cap_bytes() > 0) || !((given && *given == '/') || (home && *home == '/')) ||
        getrlimit(RLIMIT_FSIZE, &file_size) != 0 || file_size.rlim_cur != RLIM_INFINITY)
        return -1;
    char *parent =
        given && *given == '/' ? memory_copy_text(given) : memory_printf("%s/.cache", home);
    char *path = memory_printf("%s/strandprof", parent);
    if (may_create) {
        mkdir(parent, 0700);
        mkdir(path, 0700);
    }
    int root = open_directory(AT_FDCWD, path);
    free(parent);
    free(path);
    struct stat status;
    if (root < 0 ||
        (fstat(root, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077)))
        return root;
    close(root);
    return -1;
}

int cache_open_scratch_file(size_t bytes)
{
    int root = open_root(true);
    if (root < 0)
        return -1;
    int file = usable_bytes(root) > 2 * (double)bytes
                   ? openat(root, ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600)
                   : -1;
    close(root);
    return file;
}

/* An entry is never synced to disk, so it is not trusted after a restart. */
static uint64_t label_of(struct cache_key key)
{
    char boot[40] = "";
    FILE *file = fopen("/proc/sys/kernel/random/boot_id", "re");
    if (file) {
        boot[fread(boot, 1, sizeof boot - 1, file)] = '\0';
        fclose(file);
    }
    struct stat program = {0};
    stat("/proc/self/exe", &program);
    int64_t build[] = {(int64_t)program.st_ino, program.st_size, program.st_mtim.tv_sec,
                       program.st_mtim.tv_nsec};
    return hash_bytes(hash_bytes(key.stamp, boot, strlen(boot)), build, sizeof build);
}

struct entry_name {
    char source[PATH_MAX], text[NAME_MAX + 1];
};

static bool name_entry(struct entry_name *name, struct cache_key key, const char *part)
{
    if (!key.stamp || !realpath(key.path, name->source))
        return false;
    snprintf(name->text, sizeof name->text, "%016" PRIx64 "-%s.kept",
             hash_bytes(0, name->source, strlen(name->source)), part);
    return true;
}

bool cache_fetch(struct cache_key key, const char *part, archive_function *list_parts,
                 void *structure)
{
    struct entry_name name;
    int root = name_entry(&name, key, part) ? open_root(false) : -1;
    if (root < 0)
        return false;
    int directory = open_directory(root, name.text);
    close(root);
    if (directory < 0)
        return false;
    bool found = archive_read(directory, label_of(key), list_parts, structure);
    if (found)
        futimens(directory, NULL);
    close(directory);
    return found;
}

/* Returns the bytes that its files take, or took. */
static double visit_entry(int root, const char *name, bool removes)
{
    DIR *directory = fdopendir(openat(root, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!directory)
        return 0;
    double bytes = 0;
    for (struct dirent *file; (file = readdir(directory));) {
        struct stat status;
        if (*file->d_name == '.' ||
            fstatat(dirfd(directory), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bytes += (double)status.st_blocks * S_BLKSIZE;
        if (removes)
            unlinkat(dirfd(directory), file->d_name, 0);
    }
    closedir(directory);
    if (removes)
        unlinkat(root, name, AT_REMOVEDIR);
    return bytes;
}

struct entry {
    char name[NAME_MAX + 1];
    int64_t used_ns;
    double bytes;
};

static int oldest_first(const void *left, const void *right)
{
    return COMPARE(((const struct entry *)left)->used_ns, ((const struct entry *)right)->used_ns);
}

static bool has_source(int root, const char *name)
{
    char *link = memory_printf("%s/" SOURCE_LINK_NAME, name);
    bool exists = faccessat(root, link, F_OK, 0) == 0;
    free(link);
    return exists;
}

/* Its writer holds a lock on it. */
static bool is_abandoned(int root, const char *draft)
{
    int directory = open_directory(root, draft);
    bool is_free = flock(directory, LOCK_EX | LOCK_NB) == 0;
    close(directory);
    return is_free;
}

/* Removes what is of no more use, and then the least recently used until the rest fits. */
static void shrink_to(int root, double most_bytes)
{
    DIR *directory = fdopendir(open_directory(root, "."));
    if (!directory)
        return;
    VECTOR(struct entry) entries = {0};
    double total_bytes = 0;
    for (struct dirent *file; (file = readdir(directory));) {
        bool is_draft = fnmatch(DRAFT_PATTERN, file->d_name, 0) == 0;
        struct stat status;
        if ((!is_draft && fnmatch(ENTRY_PATTERN, file->d_name, 0) != 0) ||
            fstatat(root, file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        bool is_dead = is_draft ? is_abandoned(root, file->d_name)
                                : time(NULL) - status.st_mtime > ENTRY_LIFE_S ||
                                      !has_source(root, file->d_name);
        struct entry entry = {.used_ns =
                                  status.st_mtime * INT64_C(1000000000) + status.st_mtim.tv_nsec,
                              .bytes = visit_entry(root, file->d_name, is_dead)};
        snprintf(entry.name, sizeof entry.name, "%s", file->d_name);
        if (!is_dead && !is_draft) {
            vector_push(&entries, entry);
            total_bytes += entry.bytes;
        }
    }
    closedir(directory);
    vector_sort(&entries, oldest_first);
    VECTOR_EACH(entry, &entries)
        if (total_bytes > most_bytes)
            total_bytes -= visit_entry(root, entry->name, true);
    vector_free(&entries);
}

void cache_tidy(void)
{
    int root = open_root(false);
    if (root < 0)
        return;
    shrink_to(root, cache_cap_bytes());
    close(root);
}

static void write_entry(int root, const struct entry_name *name, uint64_t label,
                        archive_function *list_parts, void *structure)
{
    char draft[64];
    snprintf(draft, sizeof draft, "draft-%d-%016" PRIx64, (int)syscall(SYS_gettid), label);
    int directory = mkdirat(root, draft, 0700) == 0 ? open_directory(root, draft) : -1;
    if (directory < 0)
        return;
    if (flock(directory, LOCK_EX) != 0 ||
        symlinkat(name->source, directory, SOURCE_LINK_NAME) != 0 ||
        !archive_write(directory, label, list_parts, structure) ||
        renameat(root, draft, root, name->text) != 0)
        visit_entry(root, draft, true);
    close(directory);
}

void cache_keep(struct cache_key key, const char *part, archive_function *list_parts,
                void *structure)
{
    struct entry_name name;
    /* Network file systems, where homes are slow and have quotas, give no files without names. */
    int probe = name_entry(&name, key, part) ? cache_open_scratch_file(0) : -1;
    if (probe < 0)
        return;
    close(probe);
    int root = open_root(false);
    if (root < 0)
        return;
    visit_entry(root, name.text, true);
    double bytes = (double)archive_measure(list_parts, structure);
    if (bytes <= fmin(cache_cap_bytes(), usable_bytes(root))) {
        shrink_to(root, cache_cap_bytes() - bytes);
        write_entry(root, &name, label_of(key), list_parts, structure);
    }
    close(root);
}
