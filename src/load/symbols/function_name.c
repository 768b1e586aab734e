#include "load/symbols/function_name.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Or the header declares a basename() of its own. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

bool function_is_anonymous(const char *symbol)
{
    return symbol[0] == '.' || strncmp(symbol, "__omp_outlined", strlen("__omp_outlined")) == 0;
}

static void drop_template_arguments(char *name)
{
    char *out = name;
    int depth = 0;
    for (const char *in = name; *in; in++) {
        if (!depth && strncmp(in, "operator", strlen("operator")) == 0) {
            size_t length = strlen("operator") + strspn(in + strlen("operator"), "<>=-");
            memmove(out, in, length);
            out += length;
            in += length - 1;
        } else if (*in == '<') {
            depth++;
        } else if (*in == '>' && depth) {
            depth--;
        } else if (!depth) {
            *out++ = *in;
        }
    }
    *out = '\0';
}

/* "walk(int)::{lambda()#1}::operator()" is in walk. clang calls such a lambda $_0. */
static void drop_local_names(char *name)
{
    char *local = strstr(name, "::{lambda");
    local = local ? local : strstr(name, "::$_");
    if (!local)
        return;
    *local = '\0';
    for (char *open = name; (open = strchr(open, '(')); open++)
        if (open > name && open[-1] != ':' && strncmp(open, "()(", 3) != 0) {
            *open = '\0';
            return;
        }
}

bool function_is_in_library(const char *name)
{
    static const char *const namespaces[] = {"tbb::", "std::", "__pstl::", "__gnu_cxx::"};
    for (size_t i = 0; i < COUNT_OF(namespaces); i++)
        if (strncmp(name, namespaces[i], strlen(namespaces[i])) == 0)
            return true;
    return false;
}

/* Where the template argument at `text` ends. */
static char *argument_end(char *text)
{
    for (int depth = 0; *text && (depth || (*text != ',' && *text != '>')); text++)
        depth += !!strchr("<({", *text) - !!strchr(">)}", *text);
    return text;
}

/* A class has a scope or a capital, which tells it from the built-in types. */
static bool is_users_class(const char *name, const char *end)
{
    for (const char *at = name; at < end && *at != '*' && !function_is_in_library(name); at++)
        if (*at == ':' || isupper((unsigned char)*at))
            return true;
    return false;
}

const char *function_of_class(const char *class_name, struct arena *texts)
{
    char *demangled = cplus_demangle_v3(class_name + (*class_name == '*'), DMGL_ANSI | DMGL_TYPES);
    char *found = NULL;
    char *found_end = NULL;
    for (char *at = demangled; at && (at = strpbrk(at, "<,"));) {
        at += 1 + strspn(at + 1, " ");
        char *end = function_is_in_library(at) ? at : argument_end(at);
        if (is_users_class(at, end)) {
            found = at;
            found_end = end;
        }
        at = end;
    }
    const char *name = "";
    if (found_end) {
        *found_end = '\0';
        drop_template_arguments(found);
        drop_local_names(found);
        name = arena_copy(texts, found, strlen(found));
    }
    free(demangled);
    return name;
}

const char *function_readable(const char *symbol, struct arena *texts)
{
    char *name = arena_copy(texts, symbol, strcspn(symbol, ".@"));
    char *demangled = cplus_demangle_v3(name, DMGL_ANSI);
    if (demangled) {
        drop_template_arguments(demangled);
        drop_local_names(demangled);
        name = arena_printf(texts, "%s", demangled);
        free(demangled);
        return name;
    }

    /* gfortran writes __module_MOD_procedure, and MAIN__ for the main program. */
    const char *procedure = strstr(name, "_MOD_");
    if (procedure && strncmp(name, "__", 2) == 0 && procedure > name + 2)
        return arena_printf(texts, "%.*s::%s", (int)(procedure - name - 2), name + 2,
                            procedure + strlen("_MOD_"));
    return strcmp(name, "MAIN__") == 0 ? "main program" : name;
}
