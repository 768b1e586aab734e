#include "serve/page.h"

__asm__(".pushsection .rodata\n"
        ".global viewer_page\n"
        "viewer_page:\n"
        ".incbin \"" PAGE_PATH "\"\n"
        ".byte 0\n"
        ".popsection\n");
