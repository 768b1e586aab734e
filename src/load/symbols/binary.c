#include "load/symbols/binary.h"

#include "load/symbols/code_references.h"
#include "load/symbols/debug_info.h"
#include "load/symbols/function_name.h"
#include "model/task_dimensions.h"

#include <elfutils/libdwfl.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_NESTED_OUTLINES = 8
};

struct binary {
    Dwfl *session;
    Dwfl_Module *module;
    struct debug_info debug_info;
};

static bool has_build_id(Dwfl_Module *module, const char *wanted)
{
    const unsigned char *bytes;
    GElf_Addr address;
    int length = dwfl_module_build_id(module, &bytes, &address);
    for (int i = 0; i < length && *wanted; i++, wanted += 2) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", bytes[i]);
        if (strncmp(digits, wanted, 2) != 0)
            return false;
    }
    return !*wanted;
}

/* libdw asks the servers in this variable, which distributions set for every shell. */
static Dwarf *local_debug_info(Dwfl_Module *module, Dwarf_Addr *bias)
{
    const char *variable = "DEBUGINFOD_URLS";
    const char *servers = getenv(variable);
    char *saved = servers ? memory_copy_text(servers) : NULL;
    unsetenv(variable);
    dwfl_module_getsymtab(module);
    Dwarf *dwarf = dwfl_module_getdwarf(module, bias);
    if (saved)
        setenv(variable, saved, 1);
    free(saved);
    return dwarf;
}

struct binary *binary_open(const char *path, const char *build_id)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    struct binary *binary = memory_zeroed(1, sizeof *binary);
    binary->session = dwfl_begin(&callbacks);
    binary->module = dwfl_report_elf(binary->session, path, path, -1, 0, true);
    dwfl_report_end(binary->session, NULL, NULL);
    if (!binary->module || !has_build_id(binary->module, build_id)) {
        binary_close(binary);
        return NULL;
    }
    Dwarf_Addr bias = 0;
    Dwarf *dwarf = local_debug_info(binary->module, &bias);
    debug_info_open(&binary->debug_info, dwarf, bias);
    return binary;
}

void binary_close(struct binary *binary)
{
    if (!binary)
        return;
    debug_info_close(&binary->debug_info);
    dwfl_end(binary->session);
    free(binary);
}

static const char *symbol_at(struct binary *binary, uint64_t address, uint64_t *start)
{
    GElf_Off offset;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(binary->module, address, &offset, &symbol, NULL, NULL, NULL);
    if (!name || offset >= symbol.st_size)
        return NULL;
    *start = address - offset;
    return name;
}

/* An outlined function with no useful name takes that of the function which refers to it. */
static const char *owning_symbol(struct binary *binary, uint64_t address, bool is_entry)
{
    GElf_Addr bias;
    Elf *elf = dwfl_module_getelf(binary->module, &bias);
    for (int depth = 0; address && depth < MOST_NESTED_OUTLINES; depth++, is_entry = false) {
        uint64_t start = address;
        const char *name = symbol_at(binary, address, &start);
        if (name ? !function_is_anonymous(name) : !is_entry)
            return name;
        address = code_reference_to(elf, start);
    }
    return NULL;
}

/* The first of the callees that has a line of the user's, or else the address itself. */
static uint64_t users_address(struct binary *binary, uint64_t address, const char *callees)
{
    for (char *end;; callees = end) {
        uint64_t callee = address + (uint64_t)strtoll(callees, &end, 10);
        if (end == callees)
            return address;
        struct debug_place place = debug_info_look_up(&binary->debug_info, callee, false);
        if (place.file && place.line > 0 && !place.in_library)
            return callee;
    }
}

struct source_place binary_look_up(struct binary *binary, const struct record *site,
                                   struct arena *texts)
{
    bool is_entry = site->number[SITE_ADDRESS_KIND] == ADDRESS_FUNCTION;
    uint64_t address =
        users_address(binary, site->number[SITE_ADDRESS] - !is_entry, site->text[SITE_CALLEES]);
    struct debug_place found = debug_info_look_up(&binary->debug_info, address, is_entry);
    const char *function =
        found.function ? found.function : owning_symbol(binary, address, is_entry);

    struct source_place place = {"", function ? function_readable(function, texts) : "", 0, 0};
    if (found.file ? found.in_library : function_is_in_library(place.function))
        place.traits =
            found.file && strstr(found.file, "/taskflow/core/") ? CODE_OF_RUNTIME : CODE_OF_LIBRARY;
    if (*site->text[SITE_CLASS] && (!function || function_is_in_library(place.function)))
        place.function = function_of_class(site->text[SITE_CLASS], texts);
    if (found.file && found.line > 0) {
        bool relative = found.file[0] != '/' && found.directory && found.directory[0] == '/';
        const char *file = found.file + (strncmp(found.file, "./", 2) == 0 ? 2 : 0);
        place.file = arena_printf(texts, "%s%s%s", relative ? found.directory : "",
                                  relative ? "/" : "", file);
        place.line = (uint32_t)found.line;
    }
    return place;
}

const char *binary_inlined_in(struct binary *binary, const struct record *site, struct arena *texts)
{
    debug_place_vector callers =
        debug_info_inlining_callers(&binary->debug_info, site->number[SITE_ADDRESS] - 1);
    const char *text = "";
    VECTOR_EACH(caller, &callers)
        text = arena_printf(texts, "%s" FRAME_FORMAT FRAME_SEPARATOR, text,
                            caller->function ? function_readable(caller->function, texts) : "",
                            basename(caller->file), (unsigned)caller->line);
    vector_free(&callers);
    return text;
}
