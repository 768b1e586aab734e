/* Writes users' text so that it stays text. Bytes that are not UTF-8 become U+FFFD. */
#pragma once

#include <stdio.h>

/* Control characters are spelled out as \xNN. Returns the columns taken; with a NULL file, only
 * measures. */
size_t escape_terminal(FILE *file, const char *text);
/* With its quotes. */
void escape_json(FILE *file, const char *text);
/* Quoted where needed. What a spreadsheet would take for a formula gets an apostrophe in front. */
void escape_csv(FILE *file, const char *text);
/* For an element or an attribute. Control characters are spelled out as \xNN. */
void escape_xml(FILE *file, const char *text);
/* The same inside a quoted label, where Graphviz reads backslash sequences and HTML entities. */
void escape_dot(FILE *file, const char *text);

/* The next character of a string that has one; moves `text` past it. */
unsigned next_code_point(const char **text);
void put_code_point(FILE *file, unsigned code_point);
