/* Regions inside each other, with so long a name that their flame graph is over 256 MB of JSON. */
#include <strandprof.h>
#include <string.h>

int main(void)
{
    static char name[4000];
    memset(name, 'n', sizeof name - 1);
    sp_region outermost = sp_begin(name);
    for (int depth = 0; depth < 70000; depth++)
        sp_begin(name);
    sp_end(outermost);
    return 0;
}
