#include "inspector_window.h"

extern "C" {
#include "picture.h"
}

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui.h>
#include <mortise/inspector.h>
#include <stdio.h>

// Debian keeps the backends in a folder, and the one for SDL2 had another name until 1.89.
#if __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#endif

enum { WIDTH = 760, HEIGHT = 720, SCREENSHOT_FRAMES = 6 };

struct InspectorWindow {
    Options options;
    SDL_Window *window;
    SDL_GLContext context;
    MrtInspector *inspector;
    MrtEntity followed;
};

// The program draws with an OpenGL context of its own, which must be current again afterwards.
struct KeptContext {
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    SDL_GLContext context = SDL_GL_GetCurrentContext();

    ~KeptContext()
    {
        SDL_GL_MakeCurrent(window, context);
    }
};

// Gives ImGui the events of its window, and keeps them from the program.
static int filter_event(void *context, SDL_Event *event)
{
    SDL_Window *window = static_cast<InspectorWindow *>(context)->window;
    bool is_input =
        event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL && event->type != SDL_KEYMAPCHANGED;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE)
        event->type = SDL_QUIT; // SDL itself would wait for both windows to close.
    else if ((is_input || event->type == SDL_WINDOWEVENT) &&
             event->window.windowID == SDL_GetWindowID(window)) {
        ImGui_ImplSDL2_ProcessEvent(event);
        return 0;
    }
    return 1;
}

static void set_style()
{
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
    style.FramePadding = ImVec2(6, 3);
    style.CellPadding = ImVec2(4, 1);
    style.IndentSpacing = 12;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    const struct {
        ImGuiCol which;
        int red, green, blue;
    } colors[] = {
        {ImGuiCol_Text, 226, 230, 238},       {ImGuiCol_WindowBg, 26, 29, 36},
        {ImGuiCol_PopupBg, 33, 37, 46},       {ImGuiCol_TitleBg, 19, 21, 27},
        {ImGuiCol_TitleBgActive, 19, 21, 27}, {ImGuiCol_FrameBg, 42, 47, 59},
        {ImGuiCol_Button, 53, 61, 78},        {ImGuiCol_Header, 47, 63, 92},
        {ImGuiCol_Tab, 37, 43, 55},           {ImGuiCol_TableHeaderBg, 37, 43, 55},
        {ImGuiCol_TabHovered, 56, 70, 98},    {ImGuiCol_PlotHistogram, 176, 122, 48},
    };
    for (const auto &color : colors)
        style.Colors[color.which] = ImColor(color.red, color.green, color.blue);
}

// It goes to the right of the program's window, and is as high.
static bool create_window(InspectorWindow *self)
{
    int left = SDL_WINDOWPOS_UNDEFINED, top = SDL_WINDOWPOS_UNDEFINED, width = 0, height = HEIGHT;
    SDL_Rect screen = {};
    SDL_Window *first = nullptr;
    for (Uint32 id = 1; id < 16 && !first; id++)
        first = SDL_GetWindowFromID(id);
    if (first && SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(first), &screen) == 0) {
        SDL_GetWindowPosition(first, &left, &top);
        SDL_GetWindowSize(first, &width, &height);
        left = screen.x + SDL_max(0, screen.w - width - WIDTH) / 2;
        SDL_SetWindowPosition(first, left, top);
        left = SDL_min(left + width, screen.x + screen.w - WIDTH);
    }
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    self->window = SDL_CreateWindow("Mortise: inspector", left, top, WIDTH, height,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    self->context = self->window ? SDL_GL_CreateContext(self->window) : nullptr;
    return self->context != nullptr;
}

InspectorWindow *inspector_window_open(const Options *options)
{
    KeptContext kept;
    InspectorWindow *self = new InspectorWindow{*options, nullptr, nullptr, nullptr, MRT_NULL};
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !create_window(self)) {
        fprintf(stderr, "%s: cannot open an OpenGL 3.3 window for the inspector: %s\n", options->program,
                SDL_GetError());
        inspector_window_close(self);
        return nullptr;
    }
    SDL_GL_SetSwapInterval(0); // The program's window sets the pace.
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_style();
    ImGui_ImplSDL2_InitForOpenGL(self->window, self->context);
    ImGui_ImplOpenGL3_Init("#version 150");
    ImGui_ImplOpenGL3_NewFrame(); // It only creates what is missing, so once is enough.
    SDL_SetEventFilter(filter_event, self);

    MrtInspectorDesc desc = {};
    desc.record = true;
    self->inspector = mrt_inspector_create(&desc);
    return self;
}

bool inspector_window_should_step(InspectorWindow *self, MrtWorld *w)
{
    return !self || mrt_inspector_should_step(self->inspector, w);
}

// An edit runs the program's hooks, which may use OpenGL. So the program's context stays current meanwhile.
static void render(InspectorWindow *self, MrtWorld *w)
{
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    mrt_inspector_draw(self->inspector, w);
    ImGui::Render();
}

static void paint(InspectorWindow *self)
{
    SDL_GL_MakeCurrent(self->window, self->context);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void inspector_window_draw(InspectorWindow *self, MrtWorld *w)
{
    if (!self || self->options.screenshot)
        return;
    render(self, w);
    KeptContext kept;
    paint(self);
    SDL_GL_SwapWindow(self->window);
}

void inspector_window_follow(InspectorWindow *self, MrtEntity e)
{
    if (!self || mrt_same(e, self->followed))
        return;
    self->followed = e;
    if (!mrt_is_null(e))
        mrt_inspector_select(self->inspector, e);
}

bool inspector_window_add_to_screenshot(InspectorWindow *self, MrtWorld *w)
{
    if (!self || !self->options.screenshot)
        return true;
    mrt_inspector_set_paused(self->inspector, true);
    // ImGui takes a few frames to settle its layout.
    for (int i = 0; i < SCREENSHOT_FRAMES; i++) {
        render(self, w);
        KeptContext kept;
        paint(self);
    }
    KeptContext kept;
    SDL_GL_MakeCurrent(self->window, self->context);
    Picture picture = {nullptr, 0, 0, true};
    SDL_GL_GetDrawableSize(self->window, &picture.width, &picture.height);
    ImVector<unsigned char> pixels;
    pixels.resize(3 * picture.width * picture.height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, picture.width, picture.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.Data);
    picture.pixels = pixels.Data;
    return picture_append_to_png(picture, self->options.screenshot, self->options.program);
}

void inspector_window_close(InspectorWindow *self)
{
    if (!self)
        return;
    if (self->context) {
        KeptContext kept;
        SDL_SetEventFilter(nullptr, nullptr);
        SDL_GL_MakeCurrent(self->window, self->context);
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_GL_DeleteContext(self->context);
    }
    mrt_inspector_destroy(self->inspector);
    if (self->window)
        SDL_DestroyWindow(self->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    delete self;
}
