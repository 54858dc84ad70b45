/* Small widgets that several panels use, and what differs between versions of ImGui.
 *
 * ImGui takes "##" in a label and "%" in a format for commands. So text from a world is never a label or a
 * format: it goes through the calls here. */
#ifndef MORTISE_INSPECTOR_WIDGETS_H
#define MORTISE_INSPECTOR_WIDGETS_H

#include "state.h"

#if IMGUI_VERSION_NUM < 18600
#error "Mortise's inspector needs Dear ImGui 1.86 or later"
#endif

namespace mrti_inspector
{

enum class Ink { plain, faint, link, changed, added, removed };

/// It is darker on a light theme.
ImU32 ink_color(Ink ink);
void show_text(const char *text, Ink ink = Ink::plain);
/// Draws text with no effect on the layout, and returns where it ends.
float paint_text(ImVec2 at, const char *text, Ink ink);

/// These give the last item a tooltip. Any text may be NULL.
void explain(const char *text, const char *more = nullptr);
void explain_type(const MrtType *type);

/// Text that can be clicked.
bool link_button(const char *text);
bool button_if(bool enabled, const char *label);
/// A row of a list, whose text is given apart from its id.
bool text_selectable(const char *text, bool selected);
/// Puts the next item beside the last, if there is room for one with this text.
void same_line_if_room(const char *text);
bool begin_pane(const char *id, ImVec2 size = ImVec2(0, 0));
/// Two columns with a divider that can be dragged. If it returns true, call ImGui::EndTable.
bool begin_split(const char *id, float left_share);
bool key_pressed(ImGuiKey key);
float em(float count);
int row_count(size_t count);

/// Long arrays show a page at a time, because their elements may be of any height.
enum { PAGE_SIZE_IN_ROWS = 32 };
struct Page {
    size_t first, end;
};
/// Draws a slider if there is more than one page.
Page choose_page(size_t count);

/* ---- references.cpp ---- */

/// Makes the last item a source or a target for dragging an entity. The second returns whether one was
/// dropped.
void offer_entity(const Frame &f, MrtEntity e);
bool accept_entity(MrtEntity &dropped, ImGuiDragDropFlags flags = 0);

/// A link to an entity or a pool's value, which is followed on a click.
void entity_link(const Frame &f, MrtEntity e);
void key_link(const Frame &f, MrtId pool, MrtKey key);

/// A button that opens a list to choose from, and takes a dropped entity. Returns whether one was chosen.
bool pick_entity(const Frame &f, const char *label, bool offers_null, MrtEntity &chosen);
bool pick_key(const Frame &f, MrtId pool, MrtKey &chosen);

/// Draws the rows in view of a pool's keys. Returns whether one was clicked.
bool key_list(const Frame &f, MrtId pool, MrtKey &chosen);
/// Draws an entity's name, kind and handle over the last item, from `left` on.
void paint_entity(const Frame &f, MrtEntity e, float left);

} // namespace mrti_inspector

#endif
