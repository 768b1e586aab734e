/* regions MODE COUNT [DEPTH]: makes that many regions, and prints the CPU time of each in ns. */
#include "record/clock.h"
#include "scenario.h"

#include <strandprof.h>

static long count, depth;
static const char *const rules[] = {"entity",  "env.in",   "env.out", "tipe",
                                    "idntype", "basetype", "exptype", "level"};

static void plain(void)
{
    for (long i = count; i; i--) {
        sp_region region = sp_begin("plain");
        __asm__ volatile("" ::: "memory");
        sp_end(region);
    }
}

static void dimensions(void)
{
    for (long i = count; i; i--) {
        sp_region region = sp_begin("eval", sp_str("rule", rules[i % 8]), sp_int("line", i % 1000));
        sp_end(region, sp_bool("cached", i % 3 == 0));
    }
}

static void descend(long levels, long turn)
{
    sp_region region = sp_begin("eval", sp_str("rule", rules[(levels * 5 + turn) % 8]));
    if (levels > 1)
        descend(levels - 1, turn);
    sp_end(region, sp_bool("cached", (levels + turn) % 3 == 0));
}

static void nested(void)
{
    for (long turn = count / depth; turn; turn--)
        descend(depth, turn);
}

static void distinct(void)
{
    for (long i = count; i; i--) {
        char text[32];
        snprintf(text, sizeof text, "value %ld", i);
        SP_SCOPE("distinct", sp_str("text", text));
    }
}

int main(int argc, char **argv)
{
    scenario *run =
        CHOOSE(argc, argv, NAMED(plain), NAMED(dimensions), NAMED(nested), NAMED(distinct));
    count = strtol(argv[2], NULL, 10);
    depth = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    uint64_t start_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    run();
    printf("%.2f\n", (double)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / (double)count);
    return 0;
}
