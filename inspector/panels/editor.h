/* The editor of one value: a table with a row for each live field. It only reads the value, and asks for each
 * change by path and text, so the world checks it, runs its hooks and keeps its indexes. */
#ifndef MORTISE_INSPECTOR_EDITOR_H
#define MORTISE_INSPECTOR_EDITOR_H

#include "widgets.h"

namespace mrti_inspector
{

/// Where in a value the editor is. Each level passes a copy down.
struct Cursor {
    const Frame &frame;
    Target target;
    Line path;
    size_t scope; ///< As in Command, or SIZE_MAX for the whole path.
    bool transient, read_only;

    /// Asks to set what is here, or a member of it.
    void set(const char *text, const char *member = nullptr) const;
    void fill(Command &command, const char *text, const char *member) const;
};

/// Draws the target's value, which must be there. That of an event is read-only.
void draw_value(const Frame &f, Target target);
/// Draws any struct, read-only.
void draw_constant(const Frame &f, const MrtType *type, const void *value);

/// The widget for one leaf, in the value column.
void draw_leaf(const Cursor &at, Place leaf);
void draw_number(const Cursor &at, Place number);
void draw_vector(const Cursor &at, Place vector);

} // namespace mrti_inspector

#endif
