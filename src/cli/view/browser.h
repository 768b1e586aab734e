/* Gets the user from the terminal to the page. */
#pragma once

#include "serve/viewer.h"

/* Over SSH, says how to reach the port from the user's own machine. */
void suggest_tunnel(unsigned port);

/* Does nothing where there is no desktop, unless BROWSER is set. */
void open_browser(struct viewer *viewer, const char *url);
