/* EnTT's forest, in two forms. One keeps an owning group with parents first, where each node points straight
 * at its parent's world value; it sorts again only after the shape has changed. The other has no group and
 * follows the sibling links, which makes changes of shape cheaper and a pass dearer. */
#include "entt_world.h"

#include <algorithm>
#include <iterator>
#include <maths/compose.h>
#include <vector>

namespace
{

struct Local {
    MrtTrs3 value;
};

struct World {
    MrtTrs3 value;
};

struct Above {
    const MrtTrs3 *value;
};

struct Family {
    entt::entity parent, first_child, previous, next;
};

constexpr entt::entity none = entt::null;

bool unsorted;

template <typename T> T &at(entt::entity e)
{
    return storage<T>->get(e);
}

auto group()
{
    return registry->group<Local, World, Above>();
}

void open_grouped_world(size_t capacity)
{
    open_world(capacity);
    static_cast<void>(group());
}

void link(entt::entity e, Family &family, entt::entity parent)
{
    entt::entity &first = at<Family>(parent).first_child;
    family = {parent, family.first_child, none, first};
    if (first != none)
        at<Family>(first).previous = e;
    first = e;
}

void unlink(const Family &family)
{
    if (family.next != none)
        at<Family>(family.next).previous = family.previous;
    if (family.previous != none)
        at<Family>(family.previous).next = family.next;
    else if (family.parent != none)
        at<Family>(family.parent).first_child = family.next;
}

/// Nodes are made parents first, and pages never move, so the group needs no sort afterwards.
template <bool grouped> void build_forest(const uint32_t *parents, const MrtTrs3 *locals, size_t count)
{
    open_storages<Local, World, Family>(count);
    if (grouped)
        open_storages<Above>(count);
    registry->storage<entt::entity>().reserve(count);
    registry->create(handles, handles + count);
    for (size_t slot = 0; slot < count; slot++) {
        entt::entity e = handles[slot], parent = parents[slot] == NO_PARENT ? none : handles[parents[slot]];
        storage<Local>->emplace(e, locals[slot]);
        storage<World>->emplace(e);
        Family &family = storage<Family>->emplace(e, none, none, none, none);
        if (parent != none)
            link(e, family, parent);
        if (grouped)
            storage<Above>->emplace(e, parent == none ? nullptr : &at<World>(parent).value);
    }
}

void set_locals(const uint32_t *slots, const MrtTrs3 *locals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        at<Local>(handles[slots[i]]).value = locals[i];
}

void reparent(const Reparenting *moves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        entt::entity e = handles[moves[i].slot];
        Family &family = at<Family>(e);
        unlink(family);
        link(e, family, handles[moves[i].parent]);
    }
    unsorted = true;
}

/// Lists an entity and all below it, parents first.
void list_tree(entt::entity root, std::vector<entt::entity> &list)
{
    list.assign(1, root);
    for (size_t i = 0; i < list.size(); i++) {
        for (entt::entity e = at<Family>(list[i]).first_child; e != none; e = at<Family>(e).next)
            list.push_back(e);
    }
}

template <typename Visit> void each_tree(Visit visit)
{
    std::vector<entt::entity> tree;
    for (auto [e, family] : storage<Family>->reach()) {
        if (family.parent == none) {
            list_tree(e, tree);
            visit(tree);
        }
    }
}

void destroy_trees(const uint32_t *trees, size_t count)
{
    std::vector<entt::entity> tree;
    for (size_t i = 0; i < count; i++) {
        list_tree(handles[size_t{trees[i]} * TREE_NODES], tree);
        registry->destroy(tree.begin(), tree.end());
    }
    unsorted = true;
}

const MrtTrs3 *find_above(entt::entity e)
{
    entt::entity parent = at<Family>(e).parent;
    return parent == none ? nullptr : &at<World>(parent).value;
}

void sort_group()
{
    std::vector<uint32_t> ranks(registry->storage<entt::entity>().size());
    uint32_t next_rank = 0;
    each_tree([&](const auto &tree) {
        for (entt::entity e : tree)
            ranks[entt::to_entity(e)] = next_rank++;
    });
    // EnTT's order runs from the end of memory, so this puts parents at the lower addresses.
    group().sort([&](entt::entity a, entt::entity b) {
        return ranks[entt::to_entity(a)] > ranks[entt::to_entity(b)];
    });
    for (auto [e, above] : storage<Above>->reach())
        above.value = find_above(e);
    unsorted = false;
}

inline void compose(World &world, const MrtTrs3 *above, const Local &local)
{
    if (above)
        mrti_compose_trs3(&world.value, above, &local.value);
    else
        world.value = local.value;
}

/// The group's storages are in one order, so their pages are read as plain arrays.
void flush_by_group()
{
    if (unsorted)
        sort_group();
    constexpr size_t page_size = entt::component_traits<Local>::page_size;
    for (size_t page = 0, count = group().size(); page * page_size < count; page++) {
        const Local *locals = storage<Local>->raw()[page];
        const Above *above = storage<Above>->raw()[page];
        World *worlds = storage<World>->raw()[page];
        for (size_t i = 0, end = std::min(page_size, count - page * page_size); i < end; i++)
            compose(worlds[i], above[i].value, locals[i]);
    }
}

void flush_by_links()
{
    each_tree([](const auto &tree) {
        for (entt::entity e : tree)
            compose(at<World>(e), find_above(e), at<Local>(e));
    });
}

bool read_slot(uint32_t slot, MrtTrs3 *value)
{
    if (!registry->valid(handles[slot]))
        return false;
    *value = at<World>(handles[slot]).value;
    return true;
}

template <bool grouped> Operations operations()
{
    Operations all{};
    all.open = grouped ? open_grouped_world : open_world;
    all.forest = {build_forest<grouped>,
                  nullptr,
                  set_locals,
                  reparent,
                  destroy_trees,
                  grouped ? flush_by_group : flush_by_links,
                  read_slot};
    return all;
}

} // namespace

Contenders entt_forest_contenders(void)
{
    static const Contender contenders[] = {
        {LIBRARY_ENTT, "sorted group", nullptr, operations<true>()},
        {LIBRARY_ENTT, "links", "plant,reparent,fell", operations<false>()},
    };
    return {contenders, std::size(contenders)};
}
