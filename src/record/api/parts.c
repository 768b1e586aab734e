/* Starting, stopping and reporting from inside the program. */
#include "record/api/parts.h"

#include "record/api/modes.h"
#include "record/command.h"
#include "record/process.h"
#include "record/switching.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum {
    NESTED_PARTS = 64
};

static _Atomic sp_part last_part;
static _Atomic sp_part open_parts[NESTED_PARTS]; /* in no order; 0 is free */
static atomic_bool part_started_recording;       /* which had been stopped as a whole */

static sp_part newest_open_part(void)
{
    sp_part newest = 0;
    for (size_t i = 0; i < NESTED_PARTS; i++) {
        sp_part part = open_parts[i];
        newest = part > newest ? part : newest;
    }
    return newest;
}

static bool replace_open_part(sp_part old, sp_part new)
{
    for (size_t i = 0; i < NESTED_PARTS; i++)
        if (atomic_compare_exchange_strong(&open_parts[i], &(sp_part){old}, new))
            return true;
    return false;
}

sp_part sp_start(void)
{
    int saved_errno = errno;
    sp_part part = ++last_part;
    bool started = process_start_on_demand() && replace_open_part(0, part);
    if (started) {
        if (switching_start_recording())
            part_started_recording = true;
        modes_set(MODE_RECORD, true);
        mark_part("start", part);
    }
    errno = saved_errno;
    return started ? part : 0;
}

static void end_part(sp_part part, bool goes_on_recording)
{
    if (part && replace_open_part(part, 0))
        mark_part("stop", part);
    if (!newest_open_part() && atomic_exchange(&part_started_recording, false))
        switching_stop_recording();
    if (goes_on_recording || newest_open_part())
        return;
    modes_set(MODE_RECORD, false);
    /* Another thread may have begun a part meanwhile. */
    if (newest_open_part())
        modes_set(MODE_RECORD, true);
}

sp_part sp_stop(void)
{
    sp_part part = newest_open_part();
    end_part(part, false);
    return part;
}

bool spr_ask(sp_part part, const char *const *question)
{
    char option[48] = "--from=0";
    if (part)
        snprintf(option, sizeof option, "--part=%d.%u", getpid(), part);
    const char *words[COMMAND_MAX_WORDS + 1] = {question[0], option};
    size_t count = 2;
    for (question++; *question && count < COMMAND_MAX_WORDS - 1; question++)
        words[count++] = *question;
    if (*question || !process_recording())
        return false;
    words[count] = process_directory();

    int saved_errno = errno;
    /* What is reported on is whole, though the process goes on. */
    spr_mark_ending(ENDING_EXIT);
    bool ok = command_run(words);
    spr_mark_ending(ENDING_NONE);
    errno = saved_errno;
    return ok;
}

bool sp_report(sp_part part, const char *dimensions)
{
    int saved_errno = errno;
    bool has_dimensions = dimensions && *dimensions;
    const char *shell[] = {"shell", NULL};
    const char *by[] = {"by", "--", has_dimensions ? dimensions : "name", NULL};
    bool ok = spr_ask(part, !has_dimensions && isatty(STDIN_FILENO) ? shell : by);
    errno = saved_errno;
    return ok;
}

bool sp_profile(void (*call)(void *), void *argument, const char *dimensions)
{
    bool was_recording = modes_now() & MODE_RECORD && !newest_open_part();
    sp_part part = sp_start();
    call(argument);
    end_part(part, was_recording);
    return part && sp_report(part, dimensions);
}
