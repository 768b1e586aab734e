#include "adapt/openmp/libomp/untied.h"

#include "record/process.h"

enum {
    ENTRIES = 256,
    SUSPENSION_MASK = (SUSPENSION_MODULUS - 1) << WORD_SUSPENSION_SHIFT
};

static _Atomic(kmp_entry *) originals[ENTRIES];

/* The task whose part is innermost on this thread, until that part has queued the next. */
static SPR_THREAD_LOCAL struct kmp_task *running_part;
static SPR_THREAD_LOCAL struct kmp_task *directly_called;

void untied_start(struct spr_thread *thread, uint64_t *word)
{
    if (*word & WORD_STARTED)
        spr_start_task(thread, EVENT_RESUME, word_task(*word),
                       (*word & SUSPENSION_MASK) >> WORD_SUSPENSION_SHIFT, 0);
    else
        spr_begin(thread, word_task(*word));
    *word |= WORD_STARTED;
}

__attribute__((noinline)) static int32_t run_part(int32_t thread_number, struct kmp_task *task,
                                                  size_t index)
{
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    uint64_t *word = ompt_running_word();
    bool is_recorded = thread && word && *word & WORD_IN_PARTS;
    struct kmp_task *outer_part = running_part;
    running_part = is_recorded ? task : NULL;
    if (is_recorded)
        untied_start(thread, word);
    int32_t result = originals[index](thread_number, task);
    if (is_recorded && running_part) {
        *word |= WORD_FINISHED;
        spr_stop_task(thread, EVENT_END, true);
    }
    running_part = outer_part;
    return result;
}

void untied_expect_direct_call(struct kmp_task *task)
{
    directly_called = task;
}

bool untied_suspend(struct spr_thread *thread, struct kmp_task *task)
{
    if (task == running_part)
        running_part = NULL;
    else if (task == directly_called)
        directly_called = NULL;
    else
        return false;
    uint64_t *word = ompt_running_word();
    uint64_t suspensions = (*word + (1 << WORD_SUSPENSION_SHIFT)) & SUSPENSION_MASK;
    *word = (*word & ~(uint64_t)SUSPENSION_MASK) | suspensions | WORD_IN_PARTS;
    spr_stop_task(thread, EVENT_SUSPEND, true);
    return true;
}

/* An entry has no room for a pointer of ours, so there is one function for each original. */
// clang-format off
#define SIXTEEN(X, high)                                                                           \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)        \
    X(high##8) X(high##9) X(high##a) X(high##b) X(high##c) X(high##d) X(high##e) X(high##f)
#define EVERY_INDEX(X)                                                                             \
    SIXTEEN(X, 0x0) SIXTEEN(X, 0x1) SIXTEEN(X, 0x2) SIXTEEN(X, 0x3) SIXTEEN(X, 0x4)                \
    SIXTEEN(X, 0x5) SIXTEEN(X, 0x6) SIXTEEN(X, 0x7) SIXTEEN(X, 0x8) SIXTEEN(X, 0x9)                \
    SIXTEEN(X, 0xa) SIXTEEN(X, 0xb) SIXTEEN(X, 0xc) SIXTEEN(X, 0xd) SIXTEEN(X, 0xe) SIXTEEN(X, 0xf)
// clang-format on

#define DEFINE_ENTRY(index)                                                                        \
    static int32_t entry_##index(int32_t thread_number, struct kmp_task *task)                     \
    {                                                                                              \
        return run_part(thread_number, task, index);                                               \
    }
#define LIST_ENTRY(index) entry_##index,

EVERY_INDEX(DEFINE_ENTRY)
static kmp_entry *const entries[ENTRIES] = {EVERY_INDEX(LIST_ENTRY)};

kmp_entry *untied_wrap(kmp_entry *entry)
{
    for (size_t i = 0; i < ENTRIES; i++) {
        kmp_entry *original = originals[i];
        if ((!original && atomic_compare_exchange_strong(&originals[i], &original, entry)) ||
            original == entry)
            return entries[i];
    }
    spr_note(RECORDED_CAVEAT, "The program has more than 256 untied task constructs, and the "
                              "figures for the others are not to be trusted.");
    return entry;
}

kmp_entry *untied_unwrap(kmp_entry *entry)
{
    for (size_t i = 0; i < ENTRIES && originals[i]; i++)
        if (entries[i] == entry)
            return originals[i];
    return entry;
}
