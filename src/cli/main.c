#include "cli/help.h"
#include "cli/manual.h"
#include "cli/messages.h"
#include "cli/models.h"

#include <errno.h>
#include <string.h>

static void out_of_memory(void)
{
    say("out of memory");
    _Exit(EXIT_FAILURE);
}

static int run_words(int count, char **words)
{
    if (count == 0) {
        help_overview(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("strandprof " STRANDPROF_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(words[0], "--man") == 0) {
        manual_print();
        return EXIT_SUCCESS;
    }
    if (strcmp(words[0], "--help") != 0 && strcmp(words[0], "-h") != 0 &&
        strcmp(words[0], "help") != 0)
        return verb_run(count, words);
    if (count > 1)
        return verb_run(2, (char *[]){words[1], "--help", NULL});
    help_overview(stdout);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    memory_set_exhausted_handler(out_of_memory);
    spill_large_models(VERB_MEMORY_BYTES);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    int status = run_words(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        say("cannot write the result: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
