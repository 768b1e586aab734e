/* The rows of a CSV file, as a program or a spreadsheet wrote it. Empty rows are skipped, and so
 * are titles and headers: rows at the top without a number. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    CSV_MOST_COLUMNS = 22
};

struct csv_row {
    const char *fields[CSV_MOST_COLUMNS];
    uint8_t places[CSV_MOST_COLUMNS]; /* of each column in the file */
    uint32_t line;
    char decimal_mark; /* accepted besides the point */
    struct error *error;
};

/* Returns false, with the row's error set, to stop. The file and line are put in front. */
typedef bool csv_row_handler(void *context, const struct csv_row *row);

/* `headings` has a pattern for each column, as fnmatch() takes them, with commas between. Columns
 * are found by those if a header has them all, and otherwise by position. */
bool csv_read_rows(const char *path, const char *headings, csv_row_handler *handler, void *context,
                   struct error *error);

/* Sets the error to the column, its text and the complaint, and returns false. */
bool csv_reject(const struct csv_row *row, size_t column, const char *complaint);

bool csv_integer(const struct csv_row *row, size_t column, int64_t *value);
/* The same, but a fraction is rounded to the nearest. */
bool csv_timestamp(const struct csv_row *row, size_t column, int64_t *value);
bool csv_real(const struct csv_row *row, size_t column, double *value);
