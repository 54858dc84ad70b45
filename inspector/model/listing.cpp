#include "listing.h"

namespace mrti_inspector
{

// The entities that a slice visits.
enum { IDLE_SLICE = 4096, HURRIED_SLICE = 32768, AWAITED_SLICE = 131072 };

const Array<Row> &Listing::rows() const
{
    return buffers[complete];
}

void Listing::begin_pass()
{
    buffers[1 - complete].count = 0;
    next_index = 0;
    at = {MRT_NULL, 0};
}

void Listing::restart()
{
    awaited = true;
    begin_pass();
}

void Listing::hurry()
{
    hurried = true;
}

bool Listing::add_row(Row row)
{
    at = row;
    leaving = false;
    return buffers[1 - complete].push(row);
}

// Takes one step from `at`: to a new row, or up to its parent.
void Listing::walk(const MrtWorld *w)
{
    Array<Row> &built = buffers[1 - complete];
    if (!mrt_entity_alive(w, at.entity)) { // It died between two slices, so go back a row.
        built.count--;
        at = built.count != 0 ? built.last() : Row{MRT_NULL, 0};
        leaving = false;
        return;
    }
    MrtEntity next = MRT_NULL;
    if (!leaving && is_open(at.entity))
        next = mrt_hierarchy_first_child(w, hierarchy, at.entity);
    uint32_t depth = at.depth + !mrt_is_null(next);
    if (mrt_is_null(next) && depth != 0)
        next = mrt_hierarchy_next_sibling(w, hierarchy, at.entity);
    if (!mrt_is_null(next)) {
        out_of_memory = !add_row({next, depth});
        return;
    }
    at = {depth != 0 ? mrt_hierarchy_parent(w, hierarchy, at.entity) : MRT_NULL, depth - 1};
    leaving = true;
}

void Listing::update(const Names &names, const Search &parsed)
{
    const MrtWorld *w = names.world;
    bool tree = hierarchy != NO_HIERARCHY && parsed.is_empty(), done = false;
    // Not `roots_only`: one step of that may pass over the whole world.
    MrtQueryDesc desc = parsed.query();
    desc.first_index = larger(desc.first_index, next_index);
    MrtQuery it = mrt_query_begin(w, &desc);
    out_of_memory = false;
    for (int left = awaited   ? AWAITED_SLICE
                    : hurried ? HURRIED_SLICE
                              : IDLE_SLICE;
         !done && left > 0; left--) {
        if (tree && !mrt_is_null(at.entity)) {
            walk(w);
        } else if (mrt_query_next(&it)) {
            next_index = it.entity.index + 1;
            if (tree ? mrt_is_null(mrt_hierarchy_parent(w, hierarchy, it.entity))
                     : parsed.accepts(names, it.entity))
                out_of_memory = !add_row({it.entity, 0});
        } else {
            done = true;
        }
        // A game that keeps moving entities ahead of the walk must not keep it going for ever.
        done = done || out_of_memory || buffers[1 - complete].count > 2 * mrt_entity_count(w) + IDLE_SLICE;
    }
    if (done) {
        complete = 1 - complete;
        is_tree = tree;
        awaited = hurried = false;
        begin_pass();
    }
}

bool Listing::is_open(MrtEntity e) const
{
    return all_open != (e.index / 64 < toggled.count && (toggled[e.index / 64] >> e.index % 64 & 1));
}

void Listing::set_open(MrtEntity e, bool open)
{
    if (is_open(e) == open || !toggled.reserve(e.index / 64 + 1))
        return;
    while (toggled.count <= e.index / 64)
        toggled.push(0);
    toggled[e.index / 64] ^= uint64_t(1) << e.index % 64;
    restart();
}

void Listing::set_all_open(bool open)
{
    all_open = open;
    toggled.count = 0;
    restart();
}

} // namespace mrti_inspector
