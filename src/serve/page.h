/* The page that web/ builds. */
#pragma once

/* Ends with a zero. */
extern const char viewer_page[];
