#include "adapt/provider.h"

#include "record/site.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>

SPR_THREAD_LOCAL const void *provider_running_code;

struct loaded_module {
    struct address_range range;
    const char *path;
};

struct module_search {
    const void *address; /* or NULL, for the module at `index` */
    size_t index;
    struct loaded_module found;
};

static int visit_module(struct dl_phdr_info *info, size_t size, void *argument)
{
    (void)size;
    struct module_search *search = argument;
    struct address_range range = {UINTPTR_MAX, 0};
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        uintptr_t begin = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            range.begin = begin < range.begin ? begin : range.begin;
            range.end = begin + segment->p_memsz;
        }
    }
    if (search->address ? !range_holds(range, search->address) : search->index-- != 0)
        return 0;
    search->found = (struct loaded_module){range, info->dlpi_name};
    return 1;
}

static struct loaded_module find_module(const void *address, size_t index)
{
    struct module_search search = {address, index, {{0, 0}, NULL}};
    dl_iterate_phdr(visit_module, &search);
    return search.found;
}

bool is_adapters_code(const void *address)
{
    static _Atomic uintptr_t begin, end;
    if (!end) {
        struct address_range ours = find_module(is_adapters_code, 0).range;
        begin = ours.begin;
        end = ours.end;
    }
    uintptr_t known_end = end;
    return range_holds((struct address_range){begin, known_end}, address);
}

/* Among the module and the libraries that it was linked with. */
static void *find_in_scope(struct loaded_module module, const char *name)
{
    void *handle =
        module.path && *module.path ? dlopen(module.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *function = handle ? dlsym(handle, name) : NULL;
    /* Not the dlclose beside us, which would take this for the unloading of code. */
    int (*close_handle)(void *) = (int (*)(void *))dlsym(RTLD_NEXT, "dlclose");
    if (handle)
        close_handle(handle);
    return is_adapters_code(function) ? NULL : function;
}

void *provider_find_local(const char *name, const void *caller)
{
    void *found = find_in_scope(find_module(caller, 0), name);
    struct loaded_module other = {.path = ""};
    for (size_t index = 0; !found && other.path; index++) {
        other = find_module(NULL, index);
        found = find_in_scope(other, name);
    }
    return found;
}

/* Resolves every function at once: a worker that did so later could wait forever for the loader's
 * lock, held by the thread that runs a library's constructor. */
static const struct provider *provider_with(struct interface *interface, const void *function)
{
    static const struct provider nobody;
    for (size_t i = 0; i < interface->provider_count && i < PROVIDER_MAX_COPIES; i++) {
        const struct provider *known = &interface->providers[i];
        if (__atomic_load_n(&known->library.end, __ATOMIC_ACQUIRE) &&
            range_holds(known->library, function))
            return known;
    }
    struct loaded_module library = function ? find_module(function, 0) : (struct loaded_module){0};
    void *handle =
        library.path ? dlopen(library.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) : NULL;
    size_t index = handle ? interface->provider_count++ : PROVIDER_MAX_COPIES;
    if (index >= PROVIDER_MAX_COPIES)
        return handle ? &interface->providers[0] : &nobody;

    struct provider *provider = &interface->providers[index];
    for (size_t i = 0; i < interface->name_count; i++)
        provider->functions[i] = dlsym(handle, interface->names[i]);
    provider->library.begin = library.range.begin;
    __atomic_store_n(&provider->library.end, library.range.end, __ATOMIC_RELEASE);
    return provider;
}

static const struct provider *resolve(struct interface *interface, size_t function,
                                      const void *caller)
{
    const char *name = interface->names[function];
    void *found = dlsym(RTLD_NEXT, name);
    if (found && !interface->caller_count && !interface->global) {
        const struct provider *global = provider_with(interface, found);
        interface->global = global;
        return global;
    }

    found = found ? found : provider_find_local(name, caller);
    const struct provider *provider = provider_with(interface, found);
    if (found) {
        struct provider_caller *entry =
            &interface->callers[interface->caller_count++ % PROVIDER_MAX_CALLERS];
        entry->provider = NULL;
        entry->module = find_module(caller, 0).range;
        entry->generation = spr_sites.generation;
        entry->provider = provider;
    }
    return provider;
}

const struct provider *provider_search(struct interface *interface, size_t function,
                                       const void *caller)
{
    if (is_adapters_code(caller) && provider_running_code)
        caller = provider_running_code;
    for (size_t i = 0; i < interface->caller_count && i < PROVIDER_MAX_CALLERS; i++) {
        const struct provider_caller *entry = &interface->callers[i];
        const struct provider *provider = entry->provider;
        if (provider && range_holds(entry->module, caller) && provider->functions[function] &&
            entry->generation == spr_sites.generation)
            return provider;
    }
    int saved_errno = errno;
    const struct provider *provider = resolve(interface, function, caller);
    dlerror();
    errno = saved_errno;
    return provider;
}
