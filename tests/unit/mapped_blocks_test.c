/* Vectors that move to files, and come back from an archive. */
#include "base/archive.h"
#include "base/block_files.h"
#include "unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BUDGET_BYTES = 8 << 20,
    MANY = 3000000,
    LABEL = 7,
};

struct tables {
    VECTOR(uint32_t) large, blank, small, empty;
};

static char scratch[] = "mapped-blocks-XXXXXX";

static int open_file(size_t bytes)
{
    (void)bytes;
    return open(scratch, O_TMPFILE | O_RDWR, 0600);
}

static int refuse_file(size_t bytes)
{
    (void)bytes;
    return -1;
}

static void list_tables(struct archive *archive, void *structure)
{
    struct tables *tables = structure;
    archive_vector(archive, &tables->large);
    archive_vector(archive, &tables->blank);
    archive_vector(archive, &tables->small);
    archive_vector(archive, &tables->empty);
}

static struct tables filled_tables(void)
{
    struct tables tables = {0};
    for (uint32_t i = 0; i < MANY; i++) {
        vector_push(&tables.large, i * 31);
        vector_cover(&tables.blank, i);
    }
    vector_push(&tables.small, 5);
    return tables;
}

static void check_tables(const struct tables *tables)
{
    assert_true(tables->large.count >= MANY && tables->blank.count == MANY && !tables->empty.count);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < MANY; i++)
        wrong += tables->large.items[i] != i * 31 || tables->blank.items[i];
    assert_int_equal(wrong, 0);
    assert_int_equal(tables->small.items[0], 5);
}

TEST(a_block_stays_in_memory_if_there_is_no_file)
{
    blocks_spill_beyond(BUDGET_BYTES, refuse_file);
    struct tables tables = filled_tables();
    assert_false(blocks_have_spilled());
    check_tables(&tables);
    list_tables(ARCHIVE_FREEING, &tables);
}

TEST(zeros_move_to_a_file_only_if_they_were_written)
{
    blocks_spill_beyond(BUDGET_BYTES, open_file);
    for (int is_written = 0; is_written < 2; is_written++) {
        VECTOR(uint32_t) zeros = {0};
        for (uint32_t i = 0; i < MANY; i++) {
            vector_cover(&zeros, i);
            if (is_written)
                zeros.items[i] = 0;
        }
        assert_int_equal(blocks_have_spilled(), is_written);
        vector_free(&zeros);
    }
}

TEST(nothing_that_is_done_to_a_block_changes_its_archive)
{
    blocks_spill_beyond(BUDGET_BYTES, open_file);
    int directory = open(scratch, O_RDONLY | O_DIRECTORY);
    struct tables tables = filled_tables();
    assert_true(blocks_have_spilled());
    assert_true(archive_write(directory, LABEL, list_tables, &tables));
    assert_false(blocks_have_spilled());

    for (int turn = 0; turn < 2; turn++) {
        vector_push(&tables.large, 1);
        check_tables(&tables);
        tables.large.items[9] = tables.blank.items[9] = 1;
        list_tables(ARCHIVE_FREEING, &tables);
        assert_true(archive_read(directory, LABEL, list_tables, &tables));
        tables.large.items[10] = 0;
        list_tables(ARCHIVE_FREEING, &tables);
        assert_true(archive_read(directory, LABEL, list_tables, &tables));
    }
    check_tables(&tables);
    list_tables(ARCHIVE_FREEING, &tables);

    assert_false(archive_read(directory, LABEL + 1, list_tables, &tables));
    int first_block = openat(directory, "0", O_WRONLY);
    assert_int_equal(ftruncate(first_block, MANY), 0);
    assert_false(archive_read(directory, LABEL, list_tables, &tables));
    assert_null(tables.large.items);
    close(first_block);
    close(directory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_stays_in_memory_if_there_is_no_file),
        cmocka_unit_test(zeros_move_to_a_file_only_if_they_were_written),
        cmocka_unit_test(nothing_that_is_done_to_a_block_changes_its_archive),
    };
    if (!mkdtemp(scratch))
        return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove_tree(scratch);
    return failures;
}
