/* `main A B` saves two worlds for each case in cases.h, as A0, B0, A1 and so on.
 * `main --again FILE...` loads each file, and replaces it with the world's own save.
 * Both print a line for each file: the world's hash, or "refused". */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"

static GameWorld *w;
static MrtEntity e[4];

static void ignore_error(const MrtError *error, void *context)
{
    (void)error, (void)context;
}

static void start(void)
{
    game_world_destroy(w);
    w = game_world_create(&(MrtWorldDesc){.on_error = ignore_error});
    for (int i = 0; i < 4; i++) {
        e[i] = game_entity_create(w);
        game_cell_set(w, e[i], (GameCell){7});
    }
    game_body_set(w, e[0], (GameBody){{1, 0, 3}, 0.1});
    game_name_set(w, e[0], (GameName){game_string_intern(w, "Ada"), "ab", "queen"});
    game_name_add(w, e[1]);
    GameMeshKey mesh = game_mesh_insert(w, (GameMesh){0});
    game_bag_set(w, e[1], (GameBag){.items = {5, -6}, .used = 2, .mesh = mesh});
    game_order_set(w, e[1], (GameOrder){.kind = GAME_KIND_MOVE, .move = {1, 2}, .target = e[0]});
    game_path_push(w, e[2], (MrtVec2){1, 2});
    game_frozen_add(w, e[3]);
    game_pose_add(w, e[1]);
    game_scene_set_parent(w, e[1], e[0]);
    game_scene_set_parent(w, e[2], e[0]);
    game_likes_set(w, e[0], e[1], (GameLikes){1});
    game_likes_set(w, e[0], e[2], (GameLikes){2});
    game_ally_link(w, e[2], e[3]);
    game_hit_send(w, (GameHit){9});
    game_spark_send(w);
}

static void save(const char *stem, const char *suffix)
{
    char path[4096];
    snprintf(path, sizeof path, "%s%s", stem, suffix);
    size_t size = game_world_save_size(w);
    void *data = malloc(size);
    FILE *file = fopen(path, "wb"); // game_world_save would wait for the disk each time.
    if (!file || game_world_save_memory(w, data, size) || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
    free(data);
    printf("%llu\n", (unsigned long long)game_world_hash(w));
}

int main(int argc, char **argv)
{
    start();
    if (strcmp(argv[1], "--again") == 0) {
        for (int i = 2; i < argc; i++) {
            if (game_world_load_with(w, &(MrtLoadDesc){.path = argv[i], .refuse_drops = true}) == MRT_OK)
                save(argv[i], "");
            else
                puts("refused");
        }
    } else {
#include "cases.h"
    }
    game_world_destroy(w);
    return 0;
}
