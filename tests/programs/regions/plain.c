#include <strandprof.h>

static void nothing(void *argument)
{
    *(int *)argument = 0;
}

int main(void)
{
    int status = 1;
    SP_SCOPE("main");
    sp_region region = sp_begin("region", sp_int("status", status));
    sp_counter("counter", 1);
    sp_end(region);
    sp_profile(nothing, &status, "name");
    return status;
}
