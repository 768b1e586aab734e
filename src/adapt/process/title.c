/* Tells the processes of a build apart by the file that each works on: "cc1 main.c". */
#include "base/numbers.h"
#include "record/process.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    SEARCHED_ARGUMENTS = 256
};

/* Only a file's name will do: any other argument may be a secret. */
static bool is_users_file(const char *path)
{
    static const char *const toolchain[] = {"-", "/usr/", "/lib", "/tmp/cc"};
    for (size_t i = 0; i < COUNT_OF(toolchain); i++)
        if (strncmp(path, toolchain[i], strlen(toolchain[i])) == 0)
            return false;
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* glibc passes constructors the arguments of main. */
__attribute__((constructor)) static void note_title(int argc, char **argv)
{
    static char title[2 * NAME_MAX + 2];
    int saved_errno = errno;
    for (int i = 1; spr_current && !*title && i < argc && i < SEARCHED_ARGUMENTS; i++)
        if (strcmp(argv[i - 1], "-o") != 0 && is_users_file(argv[i]))
            snprintf(title, sizeof title, "%s %s", program_invocation_short_name,
                     basename(argv[i]));
    if (*title)
        spr_note(RECORDED_PROCESS_TITLE, title);
    errno = saved_errno;
}
