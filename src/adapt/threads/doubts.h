/* What the report has to say about a program's use of plain threads. A header-only runtime starts
 * and wakes its workers just as the program would, so most of it is held back until some thread has
 * turned out to be the program's own. */
#pragma once

enum doubt {
    DOUBT_WAKE_UPS, /* threads wake each other, and who waits depends on timing */
    DOUBT_YIELDS,
    DOUBT_COUNT,
};

void doubt_raise(enum doubt doubt);
/* Reports it whoever the threads belong to. */
void doubt_confirm(enum doubt doubt);
/* A created thread has waited or ended, and no runtime had claimed it. */
void doubts_meet_plain_thread(void);
