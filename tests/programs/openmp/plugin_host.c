/* Loads each library that it is given, runs it, and unloads it if an argument "close" follows. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    void *library = NULL;
    for (int i = 1; i < argc; i++) {
        if (library && strcmp(argv[i], "close") == 0) {
            dlclose(library);
            continue;
        }
        library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
        if (!library)
            return 1;
        printf("%d\n", ((int (*)(void))dlsym(library, "run_plugin"))());
    }
    return 0;
}
