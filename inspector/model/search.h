/* What the user typed to find entities. All of its words must hold:
 *
 *     Health  !Frozen    A type that the entity has, or lacks. Also a query or a prefab. The case matters
 *     12:1               A handle, or with "12:" an index
 *     guard  "Old Tom"   Anything else is part of its name, in any case
 */
#ifndef MORTISE_INSPECTOR_SEARCH_H
#define MORTISE_INSPECTOR_SEARCH_H

#include "names.h"

namespace mrti_inspector
{

enum { SEARCH_SIZE = 256 };

/// It points into the schema, so it is made afresh in each frame.
struct Search {
    Line problem; ///< Why it matches nothing, or "".

    Search(const MrtWorld *w, const char *text);
    bool is_empty() const;

    /// The part of the search that the world can do itself. The result points into this.
    MrtQueryDesc query() const;
    /// The rest of it, for an entity that the query gave.
    bool accepts(const Names &names, MrtEntity e) const;

private:
    MrtId with[MRT_MAX_QUERY_IDS], without[MRT_MAX_QUERY_IDS];
    size_t with_count = 0, without_count = 0;
    const MrtDeclaredQuery *declared = nullptr;
    bool has_handle = false;
    MrtEntity handle = MRT_NULL;
    char parts[SEARCH_SIZE + 1]; ///< Of the name, each with its terminator.
    size_t parts_size = 0;

    void add_type(MrtId id, bool negated);
    bool add_declaration(const MrtWorld *w, const char *word);
    bool add_handle(const char *word);
};

} // namespace mrti_inspector

#endif
