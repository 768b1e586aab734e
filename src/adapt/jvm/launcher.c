/* Gives the agent to every JVM that the JDK's commands start. This is among the preloaded adapters,
 * since JAVA_TOOL_OPTIONS would make the JVM print a line into the program's output. */
#include "adapt/interpose.h"
#include "adapt/jvm/keys.h"
#include "base/numbers.h"
#include "record/process.h"
#include "record/tasks.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LAUNCH_PARAMETERS                                                                          \
    (int count, char **arguments, int tool_count, char **tool_arguments, int path_count,           \
     char **class_path, char *version, char *short_version, char *program, char *launcher,         \
     unsigned char is_tool, unsigned char expands_wildcards, unsigned char is_windowed,            \
     int unused)

/* As a tool takes it; `java` takes it without the -J. NULL if the agent is missing. */
static char *agent_option(void)
{
    Dl_info adapters;
    const char *slash = dladdr(agent_option, &adapters) ? strrchr(adapters.dli_fname, '/') : NULL;
    char *option;
    if (!slash || asprintf(&option, "-J-agentpath:%.*s/" AGENT_FILE,
                           (int)(slash - adapters.dli_fname), adapters.dli_fname) < 0)
        return NULL;
    /* The JVM would take what follows an = for the agent's options. */
    const char *path = strchr(option, ':') + 1;
    if (!strchr(path, '=') && access(path, R_OK) == 0)
        return option;
    free(option);
    return NULL;
}

static void insert(char *word, int position, int *count, char ***words)
{
    char **longer = calloc((size_t)*count + 2, sizeof *longer);
    if (!longer)
        return;
    for (int i = 0; i < *count; i++)
        longer[i + (i >= position)] = (*words)[i];
    longer[position] = word;
    *words = longer;
    ++*count;
}

/* The agent turns class data sharing off, at which these would fail or warn. */
static bool needs_class_sharing(int count, char **arguments)
{
    static const char *const options[] = {"-Xshare:on", "-Xshare:dump", "-XX:ArchiveClassesAtExit",
                                          "-XX:+AutoCreateSharedArchive", "-XX:AOT"};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i] + (strncmp(arguments[i], "-J", 2) == 0 ? 2 : 0);
        for (size_t option = 0; option < COUNT_OF(options); option++)
            if (strncmp(word, options[option], strlen(options[option])) == 0)
                return true;
    }
    return false;
}

/* NULL if this JVM is to run without the agent. */
static char *option_for(int count, char **arguments)
{
    /* It runs no program, and would say that sharing is off. */
    if (count == 2 &&
        (strcmp(arguments[1], "-version") == 0 || strcmp(arguments[1], "--version") == 0))
        return NULL;
    if (needs_class_sharing(count, arguments)) {
        spr_note(RECORDED_EDGES_UNSEEN,
                 "A JVM was told to make or use a class archive, which the agent rules out, so its "
                 "tasks and threads were not recorded.");
        return NULL;
    }
    char *option = agent_option();
    if (!option)
        spr_note(RECORDED_EDGES_UNSEEN, "The JVM agent is missing, or has an = in its path, so "
                                        "Java's tasks and threads were not recorded.");
    return option;
}

INTERPOSE(int, JLI_Launch, LAUNCH_PARAMETERS)
{
    struct spr_thread *thread = spr_current;
    char *option = thread ? option_for(count, arguments) : NULL;
    if (option) {
        /* The launcher may start itself again, with the arguments that it has then. */
        if (is_tool)
            insert(option, 0, &tool_count, &tool_arguments);
        else if (count > 1 && strcmp(arguments[1], option + 2) != 0)
            insert(option + 2, 1, &count, &arguments);
        /* From here on, this thread only waits for the one that it starts. */
        spr_pause(thread, 0, PAUSE_WAIT);
        spr_signal(thread, KEY_JVM_START, SIGNAL_ADD);
        spr_emit(thread, EVENT_THREAD, ROLE_SERVICE);
    }
    return NEXT(JLI_Launch)(count, arguments, tool_count, tool_arguments, path_count, class_path,
                            version, short_version, program, launcher, is_tool, expands_wildcards,
                            is_windowed, unused);
}
