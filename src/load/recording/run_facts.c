#include "load/recording/run_facts.h"

#include "base/numbers.h"
#include "load/recording/record_file.h"

#include <math.h>
#include <sys/utsname.h>
#include <unistd.h>

static void append_fact(byte_vector *bytes, const char *name, int64_t number, const char *text)
{
    records_append(bytes, &(struct record){RECORD_FACT, {(uint64_t)number}, {name, text}});
}

bool run_facts_write(const char *directory, const struct run_facts *facts, struct error *error)
{
    byte_vector bytes = {0};
    append_fact(&bytes, "program", 0, facts->program);
    append_fact(&bytes, "online_cpus", facts->machine.online_cpus, NULL);
    append_fact(&bytes, "allowed_cpus", facts->machine.allowed_cpus, NULL);
    append_fact(&bytes, "physical_cores", facts->machine.physical_cores, NULL);
    append_fact(&bytes, "sockets", facts->machine.sockets, NULL);
    append_fact(&bytes, "quota_millicpus", llround(facts->machine.quota_cpus * 1000), NULL);
    if (facts->caveat)
        append_fact(&bytes, "caveat", 0, facts->caveat);
    /* The ranks of a job have clocks and processors of their own. */
    if (facts->fatal_signal && facts->rank != NO_ID) {
        records_append(&bytes, &(struct record){RECORD_FACT,
                                                {(uint64_t)facts->fatal_signal, facts->rank},
                                                {"rank_signal"}});
    } else if (facts->fatal_signal) {
        append_fact(&bytes, "signal", facts->fatal_signal, NULL);
        append_fact(&bytes, "killed_at_ns", facts->end_monotonic_ns, NULL);
    }
    if (facts->rank == NO_ID)
        use_records_append(&bytes, facts->use);

    struct utsname system;
    uname(&system);
    char *path = memory_printf("%s/%s-%d" RUN_FILE_SUFFIX, directory, system.nodename, getpid());
    bool ok = record_file_write(path, &bytes, error);
    free(path);
    vector_free(&bytes);
    return ok;
}

static void note_rank_signal(struct trace *trace, const struct record *fact)
{
    enum {
        NAMED_RANKS = 3
    };
    size_t named = 0;
    VECTOR_EACH(note, &trace->notes)
        named += note->kind == NOTE_INCOMPLETE;
    if (named < NAMED_RANKS)
        trace_add_note(trace, NOTE_INCOMPLETE, "rank %u was ended by signal %d (%s)",
                       (unsigned)fact->number[1], (int)fact->number[0],
                       strsignal((int)fact->number[0]));
}

static void apply_fact(struct trace *trace, const struct record *fact, int64_t origin_ns)
{
    const char *name = fact->text[0];
    if (strcmp(name, "program") == 0)
        trace->command = string_intern(&trace->strings, fact->text[1]);
    else if (strcmp(name, USE_FACT_NAME) == 0)
        use_record_apply(trace, fact, origin_ns);
    else if (strcmp(name, "online_cpus") == 0)
        trace->machine.online_cpus = (uint32_t)fact->number[0];
    else if (strcmp(name, "allowed_cpus") == 0)
        trace->machine.allowed_cpus = (uint32_t)fact->number[0];
    else if (strcmp(name, "physical_cores") == 0)
        trace->machine.physical_cores = (uint32_t)fact->number[0];
    else if (strcmp(name, "sockets") == 0)
        trace->machine.sockets = (uint32_t)fact->number[0];
    else if (strcmp(name, "quota_millicpus") == 0)
        trace->machine.quota_cpus = (double)fact->number[0] / 1000;
    else if (strcmp(name, "caveat") == 0)
        trace_add_note(trace, NOTE_CAVEAT, "%s", fact->text[1]);
    else if (strcmp(name, "signal") == 0 && !trace->part.ends_first)
        trace_add_note(trace, NOTE_INCOMPLETE, "the program was ended by signal %d (%s)",
                       (int)fact->number[0], strsignal((int)fact->number[0]));
    else if (strcmp(name, "rank_signal") == 0)
        note_rank_signal(trace, fact);
    else if (strcmp(name, "killed_at_ns") == 0 && trace->processes.count)
        trace->elapsed_ns =
            max_i64(trace->elapsed_ns, (int64_t)(fact->number[0] - (uint64_t)origin_ns));
}

bool run_facts_read(struct trace *trace, const char *path, int64_t origin_monotonic_ns,
                    struct error *error)
{
    byte_vector bytes = {0};
    record_vector records = {0};
    bool ok = record_file_read(path, &bytes, error) &&
              (records_decode(&bytes, &records) || error_set(error, "%s: cut short", path));
    VECTOR_EACH(record, &records)
        if (record->kind == RECORD_FACT)
            apply_fact(trace, record, origin_monotonic_ns);
    vector_free(&records);
    vector_free(&bytes);
    return ok;
}
