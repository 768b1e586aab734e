#pragma once

#include "cli/reading.h"

/* `run` prints it too. */
answer_function answer_report;
