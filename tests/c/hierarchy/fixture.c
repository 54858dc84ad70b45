#include "fixture.h"

#include <string.h>

enum { LETTERS = 26 };

GraphWorld *world;
size_t compositions;
int loop_count;
MrtLoop last_loop;
static MrtEntity named[LETTERS];

GraphMap compose_maps(const GraphMap *parent, const GraphMap *child)
{
    compositions++;
    return (GraphMap){parent->scale * child->scale, parent->scale * child->x + parent->x,
                      parent->scale * child->y + parent->y};
}

GraphMap invert_map(const GraphMap *value)
{
    // An odd number is its own inverse to three bits, and each of Newton's steps doubles that.
    uint32_t inverse = value->scale;
    for (int i = 0; i < 4; i++)
        inverse *= 2 - value->scale * inverse;
    return (GraphMap){inverse, 0 - inverse * value->x, 0 - inverse * value->y};
}

void record_loop(const MrtLoop *loop, void *context)
{
    (void)context;
    loop_count++;
    last_loop = *loop;
}

void create_world(void)
{
    memset(named, 0, sizeof named);
    compositions = 0;
    loop_count = 0;
    world = graph_world_create(&(MrtWorldDesc){.on_error = record_error, .on_loop = record_loop});
    require(world);
}

void destroy_world(void)
{
    ck_assert_pstr_eq(graph_world_validate(world), NULL);
    ck_assert(claim_error(MRT_OK));
    graph_world_destroy(world);
}

MrtEntity at(char letter)
{
    MrtEntity *e = &named[letter - 'a'];
    if (mrt_is_null(*e)) {
        *e = graph_entity_create(world);
        require(graph_label_set(world, *e, (GraphLabel){letter}));
    }
    return *e;
}

char letter_of(MrtEntity e)
{
    for (int i = 0; i < LETTERS && !mrt_is_null(e); i++)
        if (mrt_same(named[i], e))
            return (char)('a' + i);
    return mrt_is_null(e) ? '-' : '?';
}

void link_tree(Link *link, const char *tree)
{
    MrtEntity parents[LETTERS] = {{0}}, latest = MRT_NULL;
    for (int depth = 0; *tree; tree++) {
        if (*tree == '(') {
            parents[++depth] = latest;
        } else if (*tree == ')') {
            depth--;
        } else {
            latest = at(*tree);
            assert_ok(link(world, latest, parents[depth]));
        }
    }
}

const char *shape(char top)
{
    static char text[3 * LETTERS + 1];
    char *end = text;
    size_t depth = 0;
    for (GraphSceneWalk it = graph_scene_walk(world, at(top)); graph_scene_next_in_walk(&it);) {
        for (; depth < it.depth; depth++)
            *end++ = '(';
        for (; depth > it.depth; depth--)
            *end++ = ')';
        *end++ = letter_of(it.entity);
    }
    memset(end, ')', depth);
    end[depth] = '\0';
    return text;
}
