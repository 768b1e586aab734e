#include "launch/counter_encoding.h"
#include "unit.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The event and its mask on that CPU, or 0 for a refusal. libpfm4 chooses a CPU once a process. */
static uint64_t code_on(const char *cpu, const char *name)
{
    uint64_t *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (fork() == 0) {
        setenv("LIBPFM_FORCE_PMU", cpu, true);
        struct counter counter;
        if (counter_encoding_find(name, &counter, &(struct error){0}))
            *shared = counter.config & 0xffff;
        _exit(0);
    }
    wait(NULL);
    uint64_t code = *shared;
    munmap(shared, sizeof *shared);
    return code;
}

TEST(taskprofs_counters_follow_the_cpu)
{
#if !defined(__x86_64__)
    skip();
#endif
    assert_int_equal(code_on("hsw_ep", "LOCAL_HITM"), 0x04d2);
    assert_int_equal(code_on("hsw_ep", "REMOTE_HITM"), 0x10d3);
    assert_int_equal(code_on("hsw_ep", "LOCAL_DRAM"), 0x01d3);
    assert_int_equal(code_on("hsw_ep", "REMOTE_DRAM"), 0x04d3);
    assert_int_equal(code_on("hsw_ep", "LLC_MISS"), 0x20d1);
    assert_int_equal(code_on("snb", "8"), 0x0851);
    assert_int_equal(code_on("snb", "9"), 0x0451);
    assert_int_equal(code_on("snb", "10"), 0x0151);
    assert_int_equal(code_on("snb", "fp-divide"), 0x0114);

    assert_int_equal(code_on("skx", "REMOTE_HITM"), 0x04d3);
    assert_int_equal(code_on("skx", "REMOTE_DRAM"), 0x02d3);
    assert_int_equal(code_on("skx", "L1_M_REPLACE"), 0);
    assert_int_equal(code_on("amd64_fam19h_zen3", "LOCAL_HITM"), 0);
}

TEST(a_raw_code_reaches_the_recorder_whole)
{
    struct counter sent, received;
    assert_true(counter_encoding_find("r1000004d2", &sent, &(struct error){0}));
    char text[COUNTER_MAX_TEXT_BYTES];
    char *end = counter_encode(text, &sent);
    assert_ptr_equal(counter_decode(text, &received), end);
    assert_int_equal(received.type, PERF_TYPE_RAW);
    assert_int_equal(received.config, 0x1000004d2);
    assert_string_equal(received.name, "r1000004d2");
    end[-1] = '\0';
    assert_null(counter_decode(text, &received));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taskprofs_counters_follow_the_cpu),
        cmocka_unit_test(a_raw_code_reaches_the_recorder_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
