#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "code.h"

int main(void)
{
    void *library = NULL;
    const Code *code = NULL;
    MrtWorld *world = NULL;
    for (char path[4096]; fgets(path, sizeof path, stdin); fflush(stdout)) {
        path[strcspn(path, "\r\n")] = '\0';
        void *opened = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        const Code *next = opened ? dlsym(opened, "code") : NULL;
        MrtWorld *adopted = next ? next->load(world) : NULL;

        // If anything failed, the old code goes on with the old world.
        void *unused = adopted ? library : opened;
        if (adopted) {
            library = opened;
            code = next;
            world = adopted;
        } else {
            fprintf(stderr, "cannot load %s\n", path);
        }
        if (unused)
            dlclose(unused);
        if (code)
            code->frame(world);
    }
    if (code)
        code->quit(world);
}
