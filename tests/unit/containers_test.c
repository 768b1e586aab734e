#include "unit.h"

#include "base/heap.h"
#include "base/string_table.h"
#include "format/event.h"
#include "format/record.h"
#include "render/units.h"

TEST(a_map_agrees_with_an_array)
{
    enum {
        KEYS = 300
    };
    uint32_t plain[KEYS] = {0};
    struct map map = {0};
    uint64_t seed = 1;
    for (uint32_t step = 1; step < 50000; step++) {
        uint32_t key = random_below(&seed, KEYS);
        if (random_below(&seed, 2)) {
            map_put(&map, key, plain[key] = step);
        } else {
            assert_int_equal(map_take(&map, key), plain[key]);
            plain[key] = 0;
        }
        key = random_below(&seed, KEYS);
        assert_int_equal(map_get(&map, key), plain[key]);
    }
    map_free(&map);
}

TEST(a_heap_yields_its_keys_in_order)
{
    min_heap heap = {0};
    uint64_t seed = 2;
    int64_t sum = 0;
    /* Enough to move the vector into a mapping, and to grow it there. */
    for (uint32_t i = 0; i < 300000; i++) {
        int64_t key = random_below(&seed, 1000);
        heap_push(&heap, key, i);
        sum += key;
    }
    for (int64_t last = 0; heap.count; sum -= last) {
        int64_t key = heap_pop(&heap).key;
        assert_true(key >= last);
        last = key;
    }
    assert_int_equal(sum, 0);
    vector_free(&heap);
}

TEST(equal_strings_share_an_id)
{
    struct string_table table = {0};
    string_id first = string_intern(&table, "task");
    assert_int_equal(string_intern_bytes(&table, "taskloop", 4), first);
    assert_int_not_equal(string_intern(&table, "taskloop"), first);
    assert_int_equal(string_intern(&table, ""), 0);
    assert_int_equal(string_find(&table, "loop"), 0);
    assert_string_equal(string_text(&table, first), "task");
    string_table_free(&table);
}

TEST(an_event_reads_back_unless_it_is_cut)
{
    uint8_t bytes[2 * EVENT_MAX_BYTES] = {0};
    struct event written = {EVENT_BEGIN_MEMBER, 0xfedc, {UINT64_MAX, 0, 128}, NULL};
    const uint8_t *end = event_encode(bytes, &written);
    struct event read = {0};
    assert_ptr_equal(event_decode(bytes[0], bytes, end, &read), end);
    assert_int_equal(read.delta_ticks, written.delta_ticks);
    assert_memory_equal(read.operand, written.operand, sizeof read.operand);
    assert_null(event_decode(bytes[0], bytes, end - 1, &read));
}

TEST(a_record_from_another_release_reads)
{
    const uint8_t bytes[32] = {RECORD_FACT, 6, 1, 2, 3, 4, 5, 6, 1, 'a', 0};
    struct record record;
    assert_ptr_equal(record_decode(bytes, bytes + 11, &record), bytes + 11);
    assert_int_equal(record.number[3], 4);
    assert_string_equal(record.text[0], "a");
    assert_string_equal(record.text[1], "");
    assert_null(record_decode(bytes, bytes + 10, &record));
}

TEST(units_round_into_the_next)
{
    assert_string_equal(duration_text(999).text, "999 ns");
    assert_string_equal(duration_text(999600).text, "1.00 ms");
    assert_string_equal(duration_text(372000000).text, "372 ms");
    assert_string_equal(count_text(-1234567).text, "-1,234,567");
    assert_string_equal(ratio_text(9.96).text, "10");
    assert_string_equal(percent_text(0.997).text, "99.7%");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(a_heap_yields_its_keys_in_order),
        cmocka_unit_test(equal_strings_share_an_id),
        cmocka_unit_test(an_event_reads_back_unless_it_is_cut),
        cmocka_unit_test(a_record_from_another_release_reads),
        cmocka_unit_test(units_round_into_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
