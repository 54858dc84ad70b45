#include "screen.h"

#include "runner.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1000, HEIGHT = 1100, ADVANCE = 7 };

static void (*draw_windows)();

/* ---- Input, which changed in 1.87 ---- */

#if IMGUI_VERSION_NUM < 18700
void hover(ImVec2 point)
{
    ImGui::GetIO().MousePos = point;
    run_frames(2);
}

static void set_button(int button, bool down)
{
    ImGui::GetIO().MouseDown[button] = down;
}

static void set_key(ImGuiKey key, bool down)
{
    ImGui::GetIO().KeysDown[key] = down;
}

static void set_modifiers(int modifiers)
{
    ImGui::GetIO().KeyCtrl = modifiers & CONTROL;
    ImGui::GetIO().KeyShift = modifiers & SHIFT;
}

void turn_wheel(float notches)
{
    ImGui::GetIO().MouseWheel = notches;
    run_frames();
}

static const ImFontGlyph *glyph_of(int letter)
{
    return ImGui::GetIO().Fonts->Fonts[0]->FindGlyph(static_cast<ImWchar>(letter));
}
#else
void hover(ImVec2 point)
{
    ImGui::GetIO().AddMousePosEvent(point.x, point.y);
    run_frames(2);
}

static void set_button(int button, bool down)
{
    ImGui::GetIO().AddMouseButtonEvent(button, down);
}

static void set_key(ImGuiKey key, bool down)
{
    ImGui::GetIO().AddKeyEvent(key, down);
}

static void set_modifiers(int modifiers)
{
    set_key(ImGuiMod_Ctrl, modifiers & CONTROL);
    set_key(ImGuiMod_Shift, modifiers & SHIFT);
}

void turn_wheel(float notches)
{
    ImGui::GetIO().AddMouseWheelEvent(0, notches);
    run_frames();
}

static const ImFontGlyph *glyph_of(int letter)
{
    return ImGui::GetIO().Fonts->Fonts[0]->GetFontBaked(13)->FindGlyph(static_cast<ImWchar>(letter));
}
#endif

void open_screen(void (*draw)())
{
    draw_windows = draw;
    // The tests make malloc fail, which ImGui does not survive.
    ImGui::SetAllocatorFunctions([](size_t size, void *) { return calloc(1, size); },
                                 [](void *block, void *) { free(block); });
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ImVec2(WIDTH, HEIGHT);
    io.MouseDoubleClickTime = 0;
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; key++)
        io.KeyMap[key] = key;
#endif
    unsigned char *pixels;
    int width, height;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    run_frames();
}

void run_frames(int count)
{
    for (int i = 0; i < count; i++) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos(ImVec2(0, 0));
        ImGui::SetNextWindowSize(ImVec2(WIDTH, HEIGHT));
        draw_windows();
        ImGui::Render();
    }
}

void close_screen()
{
    ImGui::DestroyContext();
}

/* ---- Reading ---- */

/// Letters that were drawn one after another on a line.
struct Run {
    ImVec2 start;
    size_t length;
    char text[WIDTH / ADVANCE + 8];
};

static Run runs[1000];
static size_t run_count;

static void add_letter(char letter, ImVec2 pen)
{
    Run *run = run_count != 0 ? &runs[run_count - 1] : nullptr;
    float gap = run ? (pen.x - run->start.x) / ADVANCE - static_cast<float>(run->length) : -1;
    if (!run || fabsf(pen.y - run->start.y) > 0.5f || (fabsf(gap) > 0.01f && fabsf(gap - 1) > 0.01f)) {
        ck_assert(run_count < sizeof runs / sizeof *runs);
        *(run = &runs[run_count++]) = {pen, 0, ""};
    } else if (gap > 0.5f) {
        run->text[run->length++] = ' ';
    }
    run->text[run->length++] = letter;
}

static void read_screen()
{
    const ImFontGlyph *glyphs[127];
    for (int letter = '!'; letter <= '~'; letter++)
        glyphs[letter] = glyph_of(letter);
    run_count = 0;
    const ImDrawData *data = ImGui::GetDrawData();
    for (int n = 0; n < data->CmdListsCount; n++) {
        const ImDrawList *list = data->CmdLists[n];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            for (unsigned i = 0; i < command.ElemCount; i += 3) {
                // A glyph's first triangle is its corners 0, 1 and 2, and the second is 0, 2 and 3.
                const ImDrawIdx *triangle = &list->IdxBuffer[static_cast<int>(command.IdxOffset + i)];
                const ImDrawVert &low = list->VtxBuffer[triangle[0]], &high = list->VtxBuffer[triangle[2]];
                const ImVec4 &clip = command.ClipRect;
                if (low.uv.x == high.uv.x || low.pos.x < clip.x || low.pos.y < clip.y ||
                    high.pos.x > clip.z || high.pos.y > clip.w)
                    continue;
                for (int letter = '!'; letter <= '~'; letter++) {
                    const ImFontGlyph &g = *glyphs[letter];
                    if (g.U0 == low.uv.x && g.V0 == low.uv.y && g.U1 == high.uv.x && g.V1 == high.uv.y)
                        add_letter(static_cast<char>(letter), ImVec2(low.pos.x - g.X0, low.pos.y - g.Y0));
                }
            }
        }
    }
}

static int by_position(const void *a, const void *b)
{
    ImVec2 p = static_cast<const Run *>(a)->start, q = static_cast<const Run *>(b)->start;
    return p.y != q.y ? (p.y > q.y) - (p.y < q.y) : (p.x > q.x) - (p.x < q.x);
}

static bool is_word_letter(char letter)
{
    return isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

static int search(const char *text, int nth, ImVec2 &found)
{
    read_screen();
    qsort(runs, run_count, sizeof *runs, by_position);
    int count = 0;
    size_t length = strlen(text);
    for (const Run *run = runs; run != runs + run_count; run++) {
        for (const char *at = run->text; (at = strstr(at, text)); at++) {
            bool whole = !(at != run->text && is_word_letter(at[-1])) && !is_word_letter(at[length]);
            float middle = static_cast<float>(at - run->text) + static_cast<float>(length) / 2;
            if (whole && count++ == nth)
                found = ImVec2(run->start.x + ADVANCE * middle, run->start.y + 7);
        }
    }
    return count;
}

int times_seen(const char *text)
{
    ImVec2 unused;
    return search(text, 0, unused);
}

ImVec2 find(const char *text, int nth)
{
    ImVec2 found;
    bool seen = search(text, nth, found) > nth;
    for (size_t i = 0; !seen && i < run_count; i++)
        printf("%s%s", i != 0 && runs[i].start.y == runs[i - 1].start.y ? " | " : "\n", runs[i].text);
    (void)fflush(stdout);
    ck_assert_msg(seen, "\"%s\" is not on the screen", text);
    return found;
}

ImVec2 widget_of(const char *label, float across)
{
    // The value column is the last 64% of the pane that the label is in.
    ImVec2 at = find(label);
    float pane = at.x > 0.38f * WIDTH ? 0.38f * WIDTH + 10 : 0, left = pane + 0.36f * (WIDTH - pane);
    return ImVec2(left + across * (WIDTH - 10 - left), at.y);
}

/* ---- Acting ---- */

void hold_button(bool down, int button)
{
    set_button(button, down);
    run_frames(down ? 2 : 4);
}

void click(ImVec2 point, int button)
{
    hover(point);
    hold_button(true, button);
    hold_button(false, button);
}

void click(const char *text, int nth)
{
    click(find(text, nth));
}

void drag(ImVec2 from, ImVec2 to)
{
    hover(from);
    hold_button(true);
    hover(ImVec2((from.x + to.x) / 2, (from.y + to.y) / 2));
    hover(to);
    hold_button(false);
}

void press(ImGuiKey key, int modifiers)
{
    set_modifiers(modifiers);
    set_key(key, true);
    run_frames(2);
    set_key(key, false);
    set_modifiers(0);
    run_frames();
}

void type(const char *text)
{
    ImGui::GetIO().AddInputCharactersUTF8(text);
    run_frames();
}

void enter(ImVec2 widget, const char *text)
{
    set_modifiers(CONTROL);
    click(widget);
    press(ImGuiKey_A, CONTROL);
    if (*text == '\0')
        press(ImGuiKey_Backspace);
    type(text);
    press(ImGuiKey_Enter);
}
