#include "cli/manual.h"

#include "base/numbers.h"
#include "cli/verb.h"

#include <stdio.h>

static void print_escaped(const char *text)
{
    for (const char *next = text; *next; next++) {
        if ((next == text || next[-1] == '\n') && (*next == '.' || *next == '\''))
            fputs("\\&", stdout);
        if (*next == '\\')
            fputs("\\e", stdout);
        else if (*next == '-')
            fputs("\\-", stdout);
        else if (*next == '\'')
            fputs("\\(aq", stdout);
        else
            putchar(*next);
    }
}

static void print_option(const struct option_spec *spec)
{
    fputs(".TP\n", stdout);
    if (spec->letter)
        printf("\\fB\\-%c\\fR, ", spec->letter);
    fputs("\\fB\\-\\-", stdout);
    print_escaped(spec->name);
    fputs("\\fR \\fI", stdout);
    print_escaped(spec->value_name ? spec->value_name : "");
    fputs("\\fR\n", stdout);
    print_escaped(spec->help);
    putchar('\n');
}

static void print_verb(const struct verb *verb)
{
    fputs(".SS ", stdout);
    print_escaped(verb->name);
    printf(" [options] %s\n", verb->operands);
    if (verb->summary) {
        print_escaped(verb->summary);
        fputs(".\n.PP\n", stdout);
    }
    print_escaped(verb->description);
    putchar('\n');
    for (size_t list = 0; list < COUNT_OF(verb->options); list++)
        for (const struct option_spec *spec = verb->options[list]; spec && spec->name; spec++)
            print_option(spec);
    fputs(".PP\n.EX\n", stdout);
    print_escaped(verb->examples);
    fputs(".EE\n", stdout);
    for (const struct verb *const *subverb = verb->subverbs; subverb && *subverb; subverb++)
        print_verb(*subverb);
}

void manual_print(void)
{
    fputs(".TH STRANDPROF 1 \"\" \"strandprof " STRANDPROF_VERSION "\"\n"
          ".SH NAME\n"
          "strandprof \\- find out why a parallel program does not scale, and what to fix first\n"
          ".SH SYNOPSIS\n"
          "\\fBstrandprof\\fR \\fIVERB\\fR [options] [\\fITRACE\\fR]\n"
          ".SH DESCRIPTION\n"
          "\\fBrun\\fR records the task graph of an unmodified program, and the other verbs\n"
          "answer questions about it. A TRACE is a recording, a Chrome trace or a Taskflow\n"
          "profile. With none, a verb reads the newest recording in the current directory.\n"
          ".SH VERBS\n",
          stdout);
    verb_vector verbs = verbs_all();
    VECTOR_EACH(verb, &verbs)
        print_verb(*verb);
    vector_free(&verbs);
    fputs(".SH ENVIRONMENT\n"
          ".TP\n.B STRANDPROF\n"
          "Where a program that is linked with the library records, with no need of \\fBrun\\fR.\n"
          "If it is empty, the program prints a summary at exit.\n"
          ".TP\n.B STRANDPROF_CACHE_GB\n"
          "The cap on the cache of large traces in $XDG_CACHE_HOME/strandprof; 0 turns it off.\n"
          ".TP\n.B STRANDPROF_CLOCK\n"
          "\\fBmonotonic\\fR keeps the recorder off the processor's counter.\n"
          ".TP\n.B NO_COLOR\n"
          "Turns colour off.\n"
          ".SH EXIT STATUS\n"
          "0 for success, 1 for a failure, and 2 for wrong usage. \\fBrun\\fR exits as its\n"
          "program did.\n"
          ".SH SEE ALSO\n"
          "The manual, in \\fIshare/doc/strandprof\\fR under the installation's prefix.\n",
          stdout);
}
