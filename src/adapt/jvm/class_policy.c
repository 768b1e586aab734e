#include "adapt/jvm/class_policy.h"

#include "adapt/jvm/agent.h"
#include "base/numbers.h"

#include <string.h>

static const char *after(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

#define STARTS_WITH_ANY(name, ...) starts_with_any(name, (const char *const[]){__VA_ARGS__, NULL})

static bool starts_with_any(const char *name, const char *const *prefixes)
{
    while (*prefixes && !after(name, *prefixes))
        prefixes++;
    return *prefixes;
}

static const char *in_concurrent_package(const char *name)
{
    const char *rest = after(name, "java/util/concurrent/");
    return rest ? rest : after(name, "scala/concurrent/forkjoin/");
}

unsigned class_fields_to_add(const struct class_file *file, const char *name)
{
    enum {
        OF_TASK = FIELD_OBJECT | FIELD_TICKET | FIELD_BACKLOG
    };
    static const struct {
        const char *name;
        unsigned fields;
    } concurrent[] = {
        {"ForkJoinTask", FIELD_OBJECT | FIELD_TICKET | FIELD_OUTCOME},
        {"FutureTask", OF_TASK | FIELD_OUTCOME},
        {"CompletableFuture", FIELD_OUTCOME},
        {"CountedCompleter", FIELD_KEY},
        {"CountDownLatch", FIELD_KEY},
        {"CyclicBarrier", FIELD_KEY},
        {"ArrayBlockingQueue", FIELD_KEY},
        {"LinkedBlockingQueue", FIELD_KEY},
    };
    if (strcmp(name, "java/lang/Thread") == 0)
        return OF_TASK | FIELD_OUTCOME | FIELD_KEY | FIELD_MARK | FIELD_COUNT | FIELD_LIFE;
    const char *short_name = in_concurrent_package(name);
    for (size_t i = 0; short_name && i < COUNT_OF(concurrent); i++)
        if (strcmp(short_name, concurrent[i].name) == 0)
            return concurrent[i].fields;
    /* The JVM knows the layout of some of its own. */
    if (file->is_interface || STARTS_WITH_ANY(name, "jdk/internal/vm/", "java/lang/VirtualThread"))
        return 0;
    return (file->has_task_method ? OF_TASK : 0) | (file->has_execute ? FIELD_KEY : 0);
}

bool class_is_concurrent(const char *name)
{
    return in_concurrent_package(name);
}

bool class_may_have_hooks(const char *name)
{
    return in_concurrent_package(name) ||
           STARTS_WITH_ANY(name, "java/lang/Thread", "java/lang/VirtualThread",
                           "jdk/internal/reflect/Reflection");
}

bool class_is_lambda(const char *name)
{
    return strstr(name, "$$Lambda");
}

bool class_is_library(const char *name)
{
    return STARTS_WITH_ANY(name, "scala/", "strandprof/", "jdk/internal/reflect/", "jdk/proxy",
                           "com/sun/proxy/") ||
           class_is_lambda(name);
}

/* Generated classes differ between JDKs, and some of the JDK's own are what counting runs on. */
bool class_is_counted(const char *name, bool is_in_jdk)
{
    if (!is_in_jdk)
        return agent.counting && (!class_is_library(name) || after(name, "scala/")) &&
               !class_is_lambda(name) && !strstr(name, "$Proxy");
    return agent.counting == COUNTING_WITH_JDK && !class_is_library(name) &&
           strcmp(name, "java/lang/Object") != 0 &&
           !STARTS_WITH_ANY(name, "java/lang/Strandprof", "java/lang/invoke/", "java/lang/ref/",
                            "java/lang/ClassValue", "java/lang/VirtualThread", "jdk/internal/vm/",
                            "jdk/internal/misc/Unsafe");
}

unsigned class_rewriting(const struct class_file *file, const char *name, bool is_in_jdk)
{
    unsigned rewriting = class_is_counted(name, is_in_jdk) ? REWRITE_TO_COUNT : 0;
    if (is_in_jdk)
        return rewriting;
    if (file->names_task_calls && !class_is_library(name))
        rewriting |= REWRITE_TASKS | REWRITE_CALLS;
    return file->has_task_method || file->has_execute ? rewriting | REWRITE_TASKS : rewriting;
}
