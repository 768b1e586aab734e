#include "load/symbols/function_name.h"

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

const char *function_readable(const char *symbol, struct arena *texts)
{
    char *name = arena_copy(texts, symbol, strcspn(symbol, ".@"));
    char *demangled = cplus_demangle_v3(name, DMGL_ANSI);
    if (demangled) {
        drop_template_arguments(demangled);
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
