#include "worlds.h"

#include "realm.h"
#include "shop.h"

RealmFade fade_compose(const RealmFade *parent, const RealmFade *child)
{
    return (RealmFade){parent->opacity * child->opacity};
}

MrtWorld *create_realm(const MrtWorldDesc *desc)
{
    return realm_world_base(realm_world_create(desc));
}

MrtWorld *create_shop(const MrtWorldDesc *desc)
{
    return shop_world_base(shop_world_create(desc));
}

void populate_realm(MrtWorld *base)
{
    RealmWorld *w = realm_world_from(base);
    MrtEntity gap = realm_entity_create(w), chief = realm_orc_spawn(w, NULL), cub = realm_orc_spawn(w, NULL);
    RealmMeshKey mesh = realm_mesh_insert(w, (RealmMesh){7, realm_string_intern(w, "orc.glb")});
    MrtString name = realm_string_intern(w, "\"Zoë\", {the}\n\\chief\033");
    realm_mind_set(w, chief,
                   (RealmMind){REALM_MOOD_ANGRY, REALM_LAYERS_GROUND | REALM_LAYERS_WATER, gap, name, mesh});
    realm_numbers_set(w, chief,
                      (RealmNumbers){true, 'x', -128, 255, INT64_MIN, UINT64_MAX, 0.1f, -0.0, 0.25L,
                                     .grid = {{1, 2, 3}, {4, 5, 6}}, .raw = "ab", .names = {"a", "bcd"}});
    realm_bag_set(w, chief, (RealmBag){{{name, 2}, {0, 5}}, 2, "me"});
    realm_order_set(w, chief,
                    (RealmOrder){.as.tour = {1, 2, 3, 4}, .stops = 4, .kind = REALM_ORDER_KIND_TOUR});
    realm_order_set(w, cub, (RealmOrder){.as.patrol = {8}, .stops = 1, .kind = REALM_ORDER_KIND_PATROL});
    realm_large_add(w, chief)->numbers[1023] = 5;
    realm_badge_set(w, chief, (RealmBadge){42, name, "red"});
    realm_lamp_add(w, chief)->watts = 60;
    realm_path_push(w, chief, (MrtVec2){1, 2});
    realm_cargo_push(w, chief, (RealmItem){name, 3});
    realm_words_push(w, chief, name);
    realm_scene_set_parent(w, cub, chief);
    realm_pose_add(w, chief);
    realm_pose_rotate(w, chief, (MrtQuat){0, 0.6f, 0, 0.8f}, MRT_AXES_OWN);
    realm_shear_add(w, chief);
    realm_faded_add(w, chief);
    realm_disabled_add(w, chief);
    realm_likes_set(w, chief, cub, (RealmLikes){0.75f});
    realm_targets_link(w, cub, chief);
    realm_hit_send(w, (RealmHit){cub, 9});
    realm_clock_edit(w)->frame = 11;
    realm_entity_destroy(w, gap);
}

uint64_t typed_realm_hash(const MrtWorld *base)
{
    return realm_world_hash(realm_world_from_const(base));
}

uint64_t typed_shop_hash(const MrtWorld *base)
{
    return shop_world_hash(shop_world_from_const(base));
}

size_t typed_actor_count(const MrtWorld *base)
{
    return realm_actors_count(realm_world_from_const(base));
}

MrtStatus typed_realm_compact(MrtWorld *base)
{
    return realm_world_compact(realm_world_from(base), NULL);
}

static Visit *on_added, *on_removed;

static void call(Visit *visit, RealmWorld *w, MrtEntity e)
{
    if (visit)
        visit(realm_world_base(w), e);
}

#define DEFINE_HOOK(name, visit, Owner, Value, entity)                                                       \
    static void name(RealmWorld *w, Owner owner, Value value, void *context)                                 \
    {                                                                                                        \
        (void)owner, (void)value, (void)context;                                                             \
        call(visit, w, entity);                                                                              \
    }

DEFINE_HOOK(lamp_added, on_added, MrtEntity, RealmLamp *, owner)
DEFINE_HOOK(lamp_removed, on_removed, MrtEntity, RealmLamp *, owner)
DEFINE_HOOK(cargo_added, on_added, MrtEntity, RealmCargoList, owner)
DEFINE_HOOK(cargo_removed, on_removed, MrtEntity, RealmCargoList, owner)
DEFINE_HOOK(mesh_added, on_added, RealmMeshKey, RealmMesh *, MRT_NULL)
DEFINE_HOOK(mesh_removed, on_removed, RealmMeshKey, RealmMesh *, MRT_NULL)

void set_realm_hooks(MrtWorld *base, Visit *added, Visit *removed)
{
    RealmWorld *w = realm_world_from(base);
    on_added = added;
    on_removed = removed;
    realm_lamp_set_hooks(w, (RealmLampHooks){.added = lamp_added, .removed = lamp_removed});
    realm_cargo_set_hooks(w, (RealmCargoHooks){.added = cargo_added, .removed = cargo_removed});
    realm_mesh_set_hooks(w, (RealmMeshHooks){.added = mesh_added, .removed = mesh_removed});
}

typedef struct Visiting {
    MrtWorld *base;
    Visit *visit;
} Visiting;

static void visit_span(const RealmActorsSpan *span, void *context)
{
    const Visiting *visiting = context;
    for (size_t i = 0; i < span->count; i++)
        visiting->visit(visiting->base, realm_actors_span_entity(span, i));
}

void visit_actors_in_parallel(MrtWorld *base, Visit *visit)
{
    realm_actors_parallel(realm_world_from(base), visit_span, &(Visiting){base, visit});
}
