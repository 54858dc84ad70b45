/* The rows of a list or a tree of entities.
 *
 * A world does not say when it changes, so the rows are built over and over, a slice in each frame, while the
 * last complete ones are shown. A small world is done in one slice. In a large one, a frame costs no more
 * than a slice, and the rows may be late. Slices are larger while the user is waiting for something. */
#ifndef MORTISE_INSPECTOR_LISTING_H
#define MORTISE_INSPECTOR_LISTING_H

#include "search.h"

namespace mrti_inspector
{

enum { NO_HIERARCHY = -1 };

struct Row {
    MrtEntity entity; ///< It may have died since.
    uint32_t depth;
};

struct Listing {
    char search[SEARCH_SIZE] = "";
    int hierarchy = NO_HIERARCHY; ///< A search lists its matches flat, whatever this is.
    bool is_tree = false;         ///< Of the complete rows.
    bool awaited = true;          ///< The user has changed something that the rows do not show yet.
    bool out_of_memory = false;   ///< The rows stop short.

    const Array<Row> &rows() const;

    /// Builds one slice.
    void update(const Names &names, const Search &parsed);
    /// Call it after changing the search, the hierarchy or the world.
    void restart();
    /// Makes the pass that is under way take larger slices, as when a row in view is out of date.
    void hurry();

    bool is_open(MrtEntity e) const;
    void set_open(MrtEntity e, bool open);
    void set_all_open(bool open);

private:
    Array<Row> buffers[2];
    int complete = 0; ///< Which of them is shown. The other is being built.
    bool hurried = false;

    uint32_t next_index = 0; ///< Where the loop over roots or matches goes on.
    Row at = {MRT_NULL, 0};  ///< Where the walk of a tree stands, or null between trees.
    bool leaving = false;    ///< What is below `at` is done.

    bool all_open = false;
    Array<uint64_t> toggled; ///< A bit for each index that differs from `all_open`.

    void begin_pass();
    bool add_row(Row row);
    void walk(const MrtWorld *w);
};

} // namespace mrti_inspector

#endif
