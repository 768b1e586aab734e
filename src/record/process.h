/* The recorder's life in a process: it starts when the environment or the program asks, starts
 * afresh in a fork's child, and marks a clean end. */
#pragma once

#include "format/record.h"
#include "record/thread.h"

/* Starts the recorder if nobody has, and says whether this process is recording. */
bool process_recording(void);
/* The same, but makes a temporary recording if the environment names none. */
bool process_start_on_demand(void);
/* The same, but records into `wanted`, as into ENV_RECORDING. Call it before threads start. */
SPR_EXPORT bool spr_start_in(const char *wanted);
struct clock_choice process_clock(void);
/* The recording's absolute path, once there is one. */
const char *process_directory(void);
/* False for a program that records with no launcher. */
bool process_has_adapters(void);
/* How many forks lie between the start of the recorder and this process. */
uint64_t process_forks(void);

/* Tells the reader something, once for each process: `text` must be a constant. */
SPR_EXPORT void spr_note(enum recorded_note kind, const char *text);

/* Ends the recording of this process and of those that it starts, so that the recorder makes no
 * more system calls. The reader is told `reason`, a constant. */
SPR_EXPORT void spr_withdraw(const char *reason);
/* Other threads keep their state after that, so ask before a system call outside a checkpoint. */
SPR_EXPORT bool spr_has_withdrawn(void);
/* For what an adapter counts by itself, under an index of COUNTERS_MAX or more. */
SPR_EXPORT void spr_name_counter(uint64_t index, const char *name);

/* Call just before _exit or exec, and with ENDING_NONE if the exec fails. Safe after vfork. */
SPR_EXPORT void spr_mark_ending(enum process_ending ending);
