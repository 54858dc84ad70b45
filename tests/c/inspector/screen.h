/* A user at a screen. It reads the text that ImGui has drawn, glyph by glyph, and answers with the mouse and
 * the keyboard. It knows nothing of the inspector's insides. */
#ifndef TESTS_INSPECTOR_SCREEN_H
#define TESTS_INSPECTOR_SCREEN_H

#include <imgui.h>

/// `draw` is called in each frame.
void open_screen(void (*draw)());
void close_screen();
void run_frames(int count = 3);

/// How often a text is visible, as whole words.
int times_seen(const char *text);
/// The middle of its `nth` occurrence from the top. If there is none, it prints the screen and fails the
/// test.
ImVec2 find(const char *text, int nth = 0);
/// A point of the widget in the row of a field, at a share of the value column's width.
ImVec2 widget_of(const char *label, float across = 0.5f);

void hover(ImVec2 point);
void hold_button(bool down, int button = 0);
void click(ImVec2 point, int button = 0);
void click(const char *text, int nth = 0);
void drag(ImVec2 from, ImVec2 to);
void turn_wheel(float notches);

enum { CONTROL = 1, SHIFT = 2 };
void press(ImGuiKey key, int modifiers = 0);
void type(const char *text);
/// Replaces what a text box or a number holds, and presses Enter.
void enter(ImVec2 widget, const char *text);

#endif
