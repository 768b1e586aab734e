#include "load/symbols/debug_info.h"

#include "base/numbers.h"
#include "load/symbols/function_name.h"

#include <dwarf.h>
#include <string.h>

/* libdw's own index needs .debug_aranges, which clang does not write. */
void debug_info_open(struct debug_info *info, Dwarf *dwarf, Dwarf_Addr bias)
{
    *info = (struct debug_info){.bias = bias};
    Dwarf_CU *unit = NULL;
    struct unit_range range;
    while (dwarf && dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &range.unit, NULL) == 0) {
        Dwarf_Addr base;
        for (ptrdiff_t next = 0;
             (next = dwarf_ranges(&range.unit, next, &base, &range.begin, &range.end)) > 0;)
            if (range.begin)
                vector_push(&info->ranges, range);
    }
}

void debug_info_close(struct debug_info *info)
{
    vector_free(&info->ranges);
}

/* Several rows share a function's first address, and libdw returns the last: the body's. */
static Dwarf_Line *first_row_at(Dwarf_Die *unit, Dwarf_Addr address)
{
    Dwarf_Lines *rows;
    size_t count;
    if (dwarf_getsrclines(unit, &rows, &count) != 0)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *row = dwarf_onesrcline(rows, i);
        Dwarf_Addr row_address;
        bool ends_sequence;
        if (dwarf_lineaddr(row, &row_address) == 0 && row_address == address &&
            dwarf_lineendsequence(row, &ends_sequence) == 0 && !ends_sequence)
            return row;
    }
    return dwarf_getsrc_die(unit, address);
}

static const char *text_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &value);
    return value;
}

static const char *file_attribute(Dwarf_Die *unit, Dwarf_Die *die, unsigned name)
{
    Dwarf_Files *files;
    return dwarf_getsrcfiles(unit, &files, NULL) == 0
               ? dwarf_filesrc(files, number_attribute(die, name), NULL, NULL)
               : NULL;
}

/* As for the functions that a compiler outlines, the one around it has to be looked for. */
static const char lambda_name[] = ".lambda";

static const char *function_of(Dwarf_Die *die)
{
    const char *name = text_attribute(die, DW_AT_linkage_name);
    if (name)
        return name;
    name = text_attribute(die, DW_AT_name);
    bool is_lambda = name && strncmp(name, "operator()", strlen("operator()")) == 0 &&
                     dwarf_hasattr_integrate(die, DW_AT_artificial);
    return is_lambda ? lambda_name : name;
}

static bool is_library_header(const char *file)
{
    static const char *const marks[] = {
        "/usr/include/",        "/include/c++/",      "/oneapi/tbb/",        "/taskflow/core/",
        "/taskflow/algorithm/", "/taskflow/utility/", "/strandprof/taskflow"};
    for (size_t i = 0; file && i < COUNT_OF(marks); i++)
        if (strstr(file, marks[i]))
            return true;
    return false;
}

typedef VECTOR(Dwarf_Die) die_vector;

/* The function at the address and those inlined there, outermost first. dwarf_getscopes() misses
 * outlined functions, which gcc nests inside entries that do not cover their code. */
static void find_frames(Dwarf_Die *unit, Dwarf_Addr address, die_vector *frames)
{
    die_vector pending = {0};
    Dwarf_Die die;
    if (dwarf_child(unit, &die) == 0)
        vector_push(&pending, die);
    while (pending.count) {
        die = vector_pop(&pending);
        int tag = dwarf_tag(&die);
        bool is_frame = (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
                        dwarf_haspc(&die, address) > 0;
        Dwarf_Die other;
        if (is_frame) {
            vector_push(frames, die);
            pending.count = 0;
        } else if (dwarf_siblingof(&die, &other) == 0) {
            vector_push(&pending, other);
        }
        if ((is_frame || tag != DW_TAG_inlined_subroutine) && dwarf_child(&die, &other) == 0)
            vector_push(&pending, other);
    }
    vector_free(&pending);
}

struct enclosing_search {
    Dwarf_Die *unit;
    struct debug_place *place;
    Dwarf_Word best_line;
};

static int consider_enclosing(Dwarf_Die *function, void *argument)
{
    struct enclosing_search *search = argument;
    Dwarf_Word line = number_attribute(function, DW_AT_decl_line);
    if (line <= search->best_line || line > (Dwarf_Word)search->place->line)
        return DWARF_CB_OK;
    const char *name = text_attribute(function, DW_AT_name);
    const char *file = file_attribute(search->unit, function, DW_AT_decl_file);
    if (name && file && !function_is_anonymous(name) &&
        !dwarf_hasattr_integrate(function, DW_AT_artificial) && strcmp(name, "operator()") != 0 &&
        strcmp(file, search->place->file) == 0) {
        search->best_line = line;
        search->place->function = function_of(function);
    }
    return DWARF_CB_OK;
}

/* Without pointers, references, qualifiers and typedefs. */
static bool class_of(Dwarf_Die *typed, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    for (int depth = 0; depth < 2; depth++, typed = type) {
        if (!dwarf_formref_die(dwarf_attr_integrate(typed, DW_AT_type, &attribute), type) ||
            dwarf_peel_type(type, type) != 0)
            return false;
        if (dwarf_tag(type) == DW_TAG_structure_type || dwarf_tag(type) == DW_TAG_class_type)
            return true;
    }
    return false;
}

static bool find_child(Dwarf_Die *parent, int tag, const char *name, Dwarf_Die *child)
{
    for (int status = dwarf_child(parent, child); status == 0;
         status = dwarf_siblingof(child, child)) {
        const char *found = dwarf_diename(child);
        if (dwarf_tag(child) == tag && found && strcmp(found, name) == 0)
            return true;
    }
    return false;
}

/* For a library's method that calls the user's function object, which its class holds. */
static void move_to_body(Dwarf_Die *unit, Dwarf_Die *method, struct debug_place *place)
{
    Dwarf_Die self, wrapper, member, body, call;
    if (!find_child(method, DW_TAG_formal_parameter, "this", &self) || !class_of(&self, &wrapper) ||
        !find_child(&wrapper, DW_TAG_member, "body", &member) || !class_of(&member, &body))
        return;
    bool has_line = find_child(&body, DW_TAG_subprogram, "operator()", &call) &&
                    number_attribute(&call, DW_AT_decl_line);
    Dwarf_Die *declaration = has_line ? &call : &body;
    const char *file = file_attribute(unit, declaration, DW_AT_decl_file);
    int line = (int)number_attribute(declaration, DW_AT_decl_line);
    const char *name = dwarf_diename(&body);
    if (!name || *name == '<')
        name = lambda_name;
    if (file && line && !is_library_header(file))
        *place = (struct debug_place){place->directory, file, name, line, false};
}

/* Lambdas and outlined functions may not say whose they are: take the last one defined above. */
static void name_anonymous(Dwarf_Die *unit, struct debug_place *place)
{
    if (place->function && function_is_anonymous(place->function)) {
        place->function = NULL;
        if (place->file)
            dwarf_getfuncs(unit, consider_enclosing, &(struct enclosing_search){unit, place, 0}, 0);
    }
}

static void name_function(Dwarf_Die *unit, Dwarf_Addr address, bool is_entry,
                          struct debug_place *place)
{
    die_vector frames = {0};
    find_frames(unit, address, &frames);
    if (is_entry && frames.count)
        frames.count = 1;
    while (frames.count > 1 && is_library_header(place->file)) {
        Dwarf_Die inlined = vector_pop(&frames);
        place->file = file_attribute(unit, &inlined, DW_AT_call_file);
        place->line = (int)number_attribute(&inlined, DW_AT_call_line);
    }
    place->function = frames.count ? function_of(&vector_last(&frames)) : NULL;
    place->in_library = is_library_header(place->file);
    if (is_entry && frames.count && place->in_library)
        move_to_body(unit, &frames.items[0], place);
    vector_free(&frames);
    name_anonymous(unit, place);
}

static Dwarf_Die *unit_at(struct debug_info *info, Dwarf_Addr address)
{
    VECTOR_EACH(range, &info->ranges)
        if (address >= range->begin && address < range->end)
            return &range->unit;
    return NULL;
}

struct debug_place debug_info_look_up(struct debug_info *info, Dwarf_Addr address, bool is_entry)
{
    struct debug_place place = {0};
    address -= info->bias;
    Dwarf_Die *unit = unit_at(info, address);
    if (!unit)
        return place;
    Dwarf_Line *row = is_entry ? first_row_at(unit, address) : dwarf_getsrc_die(unit, address);
    if (row && dwarf_lineno(row, &place.line) == 0)
        place.file = dwarf_linesrc(row, NULL, NULL);
    place.directory = text_attribute(unit, DW_AT_comp_dir);
    name_function(unit, address, is_entry, &place);
    return place;
}

debug_place_vector debug_info_inlining_callers(struct debug_info *info, Dwarf_Addr address)
{
    debug_place_vector callers = {0};
    address -= info->bias;
    Dwarf_Die *unit = unit_at(info, address);
    if (!unit)
        return callers;
    die_vector frames = {0};
    find_frames(unit, address, &frames);
    for (size_t i = 1; i < frames.count; i++) {
        struct debug_place call = {.file = file_attribute(unit, &frames.items[i], DW_AT_call_file),
                                   .function = function_of(&frames.items[i - 1]),
                                   .line =
                                       (int)number_attribute(&frames.items[i], DW_AT_call_line)};
        name_anonymous(unit, &call);
        if (call.file && !is_library_header(call.file))
            vector_push(&callers, call);
    }
    vector_free(&frames);
    /* From a header's line, debug_info_look_up() goes out to the last of these. */
    Dwarf_Line *row = dwarf_getsrc_die(unit, address);
    callers.count -= callers.count && row && is_library_header(dwarf_linesrc(row, NULL, NULL));
    return callers;
}
