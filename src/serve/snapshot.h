/* The page as one file that needs no server, with replies about the first trace inside it. */
#pragma once

#include "serve/viewer.h"

/* A failure to write shows in ferror() of the file. */
bool page_snapshot_write(FILE *file, struct viewer *viewer, struct error *error);
