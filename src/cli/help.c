#include "cli/help.h"

#include "base/numbers.h"

void help_overview(FILE *file)
{
    fputs("strandprof tells you why a parallel program does not scale, and what to fix first.\n\n"
          "Usage: strandprof VERB [options] [TRACE]\n\n",
          file);
    verb_vector verbs = verbs_all();
    VECTOR_EACH(verb, &verbs)
        fprintf(file, "  %-13s%s\n", (*verb)->name, (*verb)->summary);
    vector_free(&verbs);
    fputs("\nWith no TRACE, a verb reads the newest recording in the current directory.\n\n"
          "Examples:\n"
          "  strandprof run ./sort 20000000\n"
          "  strandprof parallelism\n"
          "  strandprof run --help\n",
          file);
}

static void print_option(const struct option_spec *spec)
{
    char letter[] = {'-', spec->letter, ',', '\0'};
    char *form = memory_printf("%-3s --%s %s", spec->letter ? letter : "", spec->name,
                               spec->value_name ? spec->value_name : "");
    printf("  %-28s %s\n", form, spec->help);
    free(form);
}

int help_for_verb(const struct verb *verb)
{
    printf("Usage: strandprof %s [options] %s\n\n%s\n\nOptions:\n", verb->name, verb->operands,
           verb->description);
    for (size_t list = 0; list < COUNT_OF(verb->options); list++)
        for (const struct option_spec *spec = verb->options[list]; spec && spec->name; spec++)
            print_option(spec);
    printf("\nExamples:\n%s", verb->examples);
    return EXIT_SUCCESS;
}
