#include "adapt/taskflow/origins.h"

#include "base/numbers.h"
#include "record/own_time.h"
#include "record/process.h"
#include "record/site.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>

enum {
    MAX_FRAMES = 24,
    DISTANCE_MAX_BYTES = 22
};

/* Whether the signature, as gcc or clang prints it, names a callable of that family. */
static bool mentions(const char *signature, const char *const *marks)
{
    while (*marks && !strstr(signature, *marks))
        marks++;
    return *marks;
}

static const char *const pipelines[] = {"tf::Pipeline<",
                                        "tf::ScalablePipeline<",
                                        "tf::DataPipeline<",
                                        "/algorithm/pipeline.hpp:",
                                        "/algorithm/data_pipeline.hpp:",
                                        NULL};
static const char *const modules[] = {"::make_module_task", "/algorithm/module.hpp:", NULL};
static const char *const algorithms[] = {"tf::make_", "tf::detail::make_",
                                         "= tf::FlowBuilder::", "/taskflow/algorithm/", NULL};
static const char *const erased[] = {"= std::function<", "= const std::function<", NULL};

static const struct spr_site_kind *kind_of(const char *type, bool at_call)
{
#define KINDS(name)                                                                                \
    {                                                                                              \
        {name, ADDRESS_FUNCTION},                                                                  \
        {                                                                                          \
            name, ADDRESS_RETURN                                                                   \
        }                                                                                          \
    }
    static const struct spr_site_kind kinds[][2] = {
        KINDS("static"), KINDS("subflow"), KINDS("condition"), KINDS("module"),
        KINDS("async"),  KINDS("runtime"), KINDS("algorithm"), KINDS("task"),
    };
    size_t index = 0;
    while (index + 1 < COUNT_OF(kinds) && strcmp(kinds[index]->type, type) != 0)
        index++;
    return &kinds[index][at_call];
}

static uint32_t site_without_place(struct spr_thread *thread, const struct spr_site_kind *kind,
                                   const char *name)
{
    uint32_t id = site_find(NULL, kind);
    return id ? id : spr_define_site(thread, NULL, kind, NULL, &(struct spr_source){.name = name});
}

struct callers {
    const void *in_module;
    const char *innermost;
    char distances[MAX_FRAMES * DISTANCE_MAX_BYTES];
};

static const void *module_of(const void *address)
{
    Dl_info found;
    return dladdr(address, &found) ? found.dli_fbase : NULL;
}

static void find_callers(void *argument)
{
    struct callers *callers = argument;
    void *frames[MAX_FRAMES];
    int count = backtrace(frames, MAX_FRAMES);
    char *end = callers->distances;
    for (int i = 0; i < count; i++) {
        if (module_of(frames[i]) != module_of(callers->in_module))
            continue;
        if (!callers->innermost)
            callers->innermost = frames[i];
        end += snprintf(end, DISTANCE_MAX_BYTES, "%td ", (char *)frames[i] - callers->innermost);
    }
}

/* The reader takes the first of the callers that is outside Taskflow's headers. */
static uint32_t site_of_caller(struct spr_thread *thread, const void *memo,
                               const struct spr_site_kind *kind)
{
    struct callers callers = {.in_module = memo};
    spr_on_own_time(thread, find_callers, &callers);
    return spr_define_site(thread, memo, kind, callers.innermost,
                           &(struct spr_source){.callees = callers.distances});
}

static struct node_site define(struct spr_thread *thread, const struct sp_taskflow_origin *origin)
{
    const char *signature = origin->signature;
    bool is_pipeline = mentions(signature, pipelines);
    bool is_taskflows = is_pipeline || mentions(signature, algorithms);
    struct node_site site = {.is_algorithm =
                                 is_taskflows && !is_pipeline && !mentions(signature, modules)};
    const char *type = site.is_algorithm ? "algorithm" : origin->type;
    if (is_pipeline)
        spr_note(RECORDED_SPAN_AS_SCHEDULED,
                 "A Taskflow pipeline orders its tokens with counters of its own, so the span is "
                 "as scheduled in this run.");

    /* One memo serves all std::functions, placeholders and modules, wherever they are made. */
    if (mentions(signature, erased) || strcmp(type, "placeholder") == 0 ||
        strcmp(type, "module") == 0)
        site.id = site_without_place(thread, kind_of(type, false), NULL);
    else if (origin->body && !is_taskflows)
        site.id = spr_site(thread, origin->body, kind_of(type, false));
    else
        site.id = site_of_caller(thread, origin->memo, kind_of(type, true));
    return site;
}

struct node_site site_of_origin(struct spr_thread *thread, const struct sp_taskflow_origin *origin)
{
    if (origin->is_pointer)
        return (struct node_site){spr_site(thread, origin->body, kind_of(origin->type, false)),
                                  false};
    uint64_t generation = atomic_load_explicit(&spr_sites.generation, memory_order_relaxed);
    uint64_t memo = __atomic_load_n(origin->memo, __ATOMIC_RELAXED);
    if (memo && memo >> 33 == generation)
        return (struct node_site){(uint32_t)memo, memo >> 32 & 1};
    struct node_site site = define(thread, origin);
    memo = generation << 33 | (uint64_t)site.is_algorithm << 32 | site.id;
    __atomic_store_n(origin->memo, memo, __ATOMIC_RELAXED);
    return site;
}

uint32_t site_of_unknown_node(struct spr_thread *thread)
{
    return site_without_place(thread, kind_of("task", false), NULL);
}

uint32_t site_of_graphs(struct spr_thread *thread)
{
    static const struct spr_site_kind kind = {"taskflow", ADDRESS_NONE};
    return site_without_place(thread, &kind, "taskflow");
}
