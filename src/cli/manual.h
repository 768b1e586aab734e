/* The man page, made from what each verb says of itself. */
#pragma once

/* As roff, on standard output. */
void manual_print(void);
