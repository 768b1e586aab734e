#pragma once

#include "cli/verb.h"

#include <stdio.h>

void help_overview(FILE *file);
/* On standard output. Returns the exit status. */
int help_for_verb(const struct verb *verb);
