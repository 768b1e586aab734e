/* Runs the strandprof command from inside a program, which keeps all analysis out of the recorder.
 */
#pragma once

#include <stdbool.h>

enum {
    COMMAND_MAX_WORDS = 64
};

/* `words` holds at most COMMAND_MAX_WORDS, and then NULL. The output goes to standard error. Waits
 * for the end, and says whether the command succeeded. The program gets no SIGCHLD, and its wait()
 * sees no child. */
bool command_run(const char *const *words);
