/* With no launcher, a process reads its own CPU use at its events. A JVM has many threads already,
 * so one more can make sure that there is an event every 100 ms. */
#pragma once

/* Does nothing under a launcher. */
void use_ticker_start(void);
