#include <dlfcn.h>

int main(int count, char **arguments)
{
    void *plugin = dlopen(arguments[count - 1], RTLD_NOW | RTLD_LOCAL);
    return plugin ? ((int (*)(void))dlsym(plugin, "run"))() : 1;
}
