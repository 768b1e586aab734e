#include <strandprof.h>
#include <string>

static void fail(int depth)
{
    SP_SCOPE("scoped", sp_str("text", std::string(40, 'x').c_str()));
    if (depth)
        fail(depth - 1);
    sp_begin("thrown past");
    throw depth;
}

int main()
{
    sp_region region = sp_begin(std::string("outer").c_str());
    try {
        fail(2);
    } catch (int) {
        sp_mark("caught");
    }
    sp_end(region, sp_bool("failed", true), sp_real("real", 0.5));
}
