/* A progress bar on standard error, if that is a terminal and the wait is long enough to notice. */
#pragma once

void progress_show(double fraction);
/* Erases the bar. */
void progress_done(void);
