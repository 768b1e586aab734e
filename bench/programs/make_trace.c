/* make_trace chrome|chrome-nested|tfp COUNT [THREADS]: that many slices, on standard output. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAMES = 1000,
    PERIOD_NS = 10007
};

static int threads = 8;
static const int64_t origin_ns = INT64_C(86400000000000);

/* Every fourth slice of a thread holds the three after it. */
static int64_t begin_ns(int64_t index)
{
    return origin_ns + index * PERIOD_NS;
}

static int64_t duration_ns(int64_t index)
{
    return (index % 4 ? 0 : 3 * PERIOD_NS) + 9000 + index % 997;
}

/* A tracer that writes each slice as it ends puts children before their parent. */
static void write_chrome(int64_t count, int children_first)
{
    fputs("{\"traceEvents\":[\n", stdout);
    for (int64_t i = 0; i < count; i++) {
        int64_t index = children_first ? (i / threads) ^ 3 : i / threads;
        printf("%s{\"pid\":48211,\"tid\":%" PRId64 ",\"ts\":%" PRId64 ".%03" PRId64
               ",\"dur\":%" PRId64 ".%03" PRId64 ",\"ph\":\"X\",\"cat\":\"solver\","
               "\"name\":\"Grid::update_block_%" PRId64 "\",\"args\":{\"cells\":%" PRId64 "}}",
               i ? ",\n" : "", 48211 + i % threads, begin_ns(index) / 1000, begin_ns(index) % 1000,
               duration_ns(index) / 1000, duration_ns(index) % 1000, i * 7919 % NAMES, i % 4096);
    }
    fputs("\n]}\n", stdout);
}

static void put(int64_t number, size_t bytes)
{
    fwrite_unlocked(&number, bytes, 1, stdout);
}

static void write_tfp(int64_t count)
{
    int64_t each = (count / threads + 3) / 4 * 4;
    put(1, 8), put(0, 8), put(origin_ns, 8), put(threads, 8);
    for (int worker = 0; worker < threads; worker++) {
        put(2, 8);
        for (int level = 0; level < 2; level++) {
            put(level ? each - each / 4 : each / 4, 8);
            for (int64_t index = 0; index < each; index++) {
                if ((index % 4 != 0) != level)
                    continue;
                char name[32];
                put(snprintf(name, sizeof name, "block_%" PRId64, index * 7919 % NAMES), 8);
                fputs_unlocked(name, stdout);
                put(level ? 1 : 3, 4);
                put(begin_ns(index), 8), put(begin_ns(index) + duration_ns(index), 8);
            }
        }
    }
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    if (argc > 3)
        threads = (int)strtol(argv[3], NULL, 10);
    int64_t count = strtoll(argv[2], NULL, 10);
    if (strcmp(argv[1], "tfp") == 0)
        write_tfp(count);
    else
        write_chrome(count, strcmp(argv[1], "chrome-nested") == 0);
    return fflush(stdout) != 0;
}
