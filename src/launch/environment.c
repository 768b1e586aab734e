#include "launch/environment.h"

#include "format/layout.h"
#include "format/taskflow_profile.h"

#include <libgen.h>
#include <string.h>
#include <unistd.h>

void environment_set(struct environment *environment, const char *name, const char *value)
{
    char *entry = memory_printf("%s=%s", name, value);
    char **slot = environment->entries.items;
    while (*slot && strncmp(*slot, entry, strlen(name) + 1) != 0)
        slot++;
    bool is_new = !*slot;
    free(*slot);
    *slot = entry;
    if (is_new)
        vector_push(&environment->entries, NULL);
}

/* The user's own entries stay first, so that they keep whatever they override. */
static void extend_list(struct environment *environment, const char *name, const char *item)
{
    const char *old = getenv(name);
    char *list = old && *old ? memory_printf("%s:%s", old, item) : memory_copy_text(item);
    environment_set(environment, name, list);
    free(list);
}

/* Relative to this program, so that an installed tree can be moved. */
static char *find_adapters(struct error *error)
{
    char *program = realpath("/proc/self/exe", NULL);
    char *relative = memory_printf("%s/" ADAPTERS_FROM_BINDIR, program ? dirname(program) : ".");
    char *path = realpath(relative, NULL);
    if (!path)
        error_from_errno(error, "cannot find the recorder at %s", relative);
    free(relative);
    free(program);
    return path;
}

static bool preload(struct environment *environment, char *library, struct error *error)
{
    if (strpbrk(library, ":;$"))
        return error_set(error, "cannot load %s: its path has one of : ; $ in it", library);
    /* LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not. */
    bool has_space = strchr(library, ' ');
    extend_list(environment, "LD_PRELOAD", has_space ? strrchr(library, '/') + 1 : library);
    if (has_space)
        extend_list(environment, "LD_LIBRARY_PATH", dirname(library));
    /* A program built with AddressSanitizer refuses to start unless it is the first library. */
    extend_list(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}

bool environment_for_recording(struct environment *environment, const char *recording_path,
                               struct error *error)
{
    *environment = (struct environment){0};
    for (char **entry = environ; *entry; entry++)
        vector_push(&environment->entries, memory_copy_text(*entry));
    vector_push(&environment->entries, NULL);
    environment_set(environment, ENV_RECORDING, recording_path);
    environment_set(environment, ENV_JOINED, recording_path);

    char *adapters = find_adapters(error);
    bool ok = adapters && preload(environment, adapters, error);
    free(adapters);
    return ok;
}

void environment_ask_taskflow(struct environment *environment, const char *recording_path)
{
    if (!getenv(ENV_TASKFLOW_PROFILE)) {
        char *profile = memory_printf("%s/" TASKFLOW_PROFILE_NAME, recording_path);
        environment_set(environment, ENV_TASKFLOW_PROFILE, profile);
        free(profile);
    }
}

void environment_free(struct environment *environment)
{
    VECTOR_EACH(entry, &environment->entries)
        free(*entry);
    vector_free(&environment->entries);
}
