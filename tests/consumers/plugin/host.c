/* Keeps one world while a plugin is loaded, unloaded and loaded again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN(path) LoadLibraryA(path)
#define IS_OPEN(path) (GetModuleHandleA(path) != NULL)
#define FIND GetProcAddress
#define CLOSE FreeLibrary
typedef FARPROC Symbol;
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define IS_OPEN(path) (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL)
#define FIND dlsym
#define CLOSE dlclose
typedef void *Symbol;
#endif

#include "game.h"

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "cannot %s the plugin\n", what);
        exit(1);
    }
}

static void log_error(const MrtError *error, void *context)
{
    fprintf(context, "%s\n", error->message);
}

static MrtEntity stock_through(const char *path, GameWorld *w, MrtEntity parent)
{
    void *plugin = OPEN(path);
    require(plugin != NULL, "load");
    Symbol symbol = FIND(plugin, "rules_stock");
    require(symbol != NULL, "call");
    MrtEntity (*stock)(MrtWorld *, MrtEntity);
    memcpy(&stock, &symbol, sizeof stock);
    MrtEntity ware = stock(game_world_base(w), parent);
    require(!mrt_is_null(ware), "use");

    game_price_set_hooks(w, (GamePriceHooks){0}); // The hooks point into the plugin.
    CLOSE(plugin);
    require(!IS_OPEN(path), "unload");
    return ware;
}

int main(int argc, char **argv)
{
    require(argc == 2, "name");
    GameWorld *w = game_world_create(&(MrtWorldDesc){.on_error = log_error, .context = stderr});
    MrtEntity last = MRT_NULL;
    for (int round = 0; round < 3; round++) {
        last = stock_through(argv[1], w, last);
        game_price_add(w, game_entity_create(w));
    }

    int cents = 0;
    for (GameWares it = game_wares_begin(w); game_wares_next(&it);)
        cents += it.price->cents;
    printf("%d cents, the last at %g\n", cents, game_pose_world(w, last).position.x);
    game_world_destroy(w);
}
