// Prefabs from C++17, whose structs must be laid out as the C compiler's table says.
#include "army.h"
#include "runner.h"

#include <vector>

static_assert(alignof(ArmyPorter) == 32);

TEST(a_vector_of_values_is_spawned_and_then_cloned)
{
    ArmyWorld *w = army_world_create(nullptr);
    std::vector<ArmyPorter> porters(70, army_porter_default());
    porters.back().cargo.weights[0] = 9;
    std::vector<MrtEntity> handles(porters.size());
    ck_assert_int_eq(army_porter_spawn_many(w, porters.data(), porters.size(), handles.data()), MRT_OK);
    ck_assert(army_cargo_get(w, handles.back())->weights[0] == 9);
    ck_assert(army_cargo_get(w, army_porter_spawn(w, &porters.back()))->weights[0] == 9);

    int pairs = 0;
    MrtCloneDesc desc{};
    desc.roots = handles.data();
    desc.root_count = handles.size();
    desc.on_clone = [](MrtEntity, MrtEntity, void *count) { ++*static_cast<int *>(count); };
    desc.context = &pairs;
    ck_assert_int_eq(army_entity_clone_with(w, w, &desc), MRT_OK);
    ck_assert_int_eq(pairs, 70);
    army_world_destroy(w);
}
