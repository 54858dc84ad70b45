/* The count, the memory and the scatter of each type and query. */
#include "widgets.h"

namespace mrti_inspector
{

enum UsageColumn {
    NAME_COLUMN,
    KIND_COLUMN,
    COUNT_COLUMN,
    BYTES_COLUMN,
    RUNS_COLUMN,
    SCATTER_COLUMN,
    USAGE_COLUMNS
};

static void measure(const MrtWorld *w, UsageRow &row)
{
    MrtQueryDesc desc = MrtQueryDesc();
    desc.declared = row.is_query ? mrt_world_query(w, row.number) : nullptr;
    row.usage = row.is_query ? mrt_query_usage(w, &desc) : mrt_type_usage(w, row.number);
}

// Measuring reads the whole of a type, so a frame measures only as many rows as a small world has.
static void update_usage(const Frame &f)
{
    Array<UsageRow> &rows = f.state.usage;
    size_t wanted = 1 + 50000 / (mrt_entity_count(f.world) + 1);
    if (rows.count == 0) {
        for (MrtId id = 0; mrt_world_type(f.world, id); id++)
            rows.push({false, id, MrtUsage()});
        for (int number = 0; mrt_world_query(f.world, number); number++)
            rows.push({true, number, MrtUsage()});
        wanted = rows.count;
    }
    for (size_t i = 0; i < smaller(wanted, rows.count); i++)
        measure(f.world, rows[f.state.next_measured++ % rows.count]);
}

static const char *row_name(const MrtWorld *w, const UsageRow &row)
{
    return row.is_query ? mrt_world_query(w, row.number)->name : mrt_world_type(w, row.number)->name;
}

static const char *row_kind(const MrtWorld *w, const UsageRow &row)
{
    if (row.is_query)
        return "query";
    const MrtType *type = mrt_world_type(w, row.number);
    switch (type->role) {
    case MRT_ROLE_COMPONENT: return type->direct ? "direct" : "packed";
    case MRT_ROLE_TAG: return "tag";
    case MRT_ROLE_TRANSFORM: return "transform";
    case MRT_ROLE_SINGLETON: return "singleton";
    case MRT_ROLE_POOL: return "pool";
    case MRT_ROLE_LIST: return "list";
    case MRT_ROLE_RELATION: return "relation";
    default: return "event";
    }
}

static bool is_less(const MrtWorld *w, int column, const UsageRow &a, const UsageRow &b)
{
    switch (column) {
    case NAME_COLUMN: return strcmp(row_name(w, a), row_name(w, b)) < 0;
    case KIND_COLUMN: return strcmp(row_kind(w, a), row_kind(w, b)) < 0;
    case COUNT_COLUMN: return a.usage.count < b.usage.count;
    case BYTES_COLUMN: return a.usage.bytes < b.usage.bytes;
    case RUNS_COLUMN: return a.usage.runs < b.usage.runs;
    default: return a.usage.scatter < b.usage.scatter;
    }
}

// An insertion sort, as the rows are in order already in nearly every frame.
static void sort_usage(const Frame &f, const ImGuiTableColumnSortSpecs &by)
{
    Array<UsageRow> &rows = f.state.usage;
    bool ascending = by.SortDirection == ImGuiSortDirection_Ascending;
    for (size_t i = 1; i < rows.count; i++) {
        UsageRow row = rows[i];
        size_t place = i;
        for (; place > 0 && is_less(f.world, by.ColumnIndex, ascending ? row : rows[place - 1],
                                    ascending ? rows[place - 1] : row);
             place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
}

static void number_cell(const Line &text, Ink ink)
{
    ImGui::TableNextColumn();
    float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.text).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + larger(spare, 0.0f));
    show_text(text.text, ink);
}

static void draw_usage_row(const Frame &f, const UsageRow &row)
{
    const MrtType *type = row.is_query ? nullptr : mrt_world_type(f.world, row.number);
    const char *name = row_name(f.world, row);
    Ink ink = row.usage.count != 0 ? Ink::plain : Ink::faint;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushID(name);
    if (link_button(name)) {
        if (!type || is_entity_type(type) || type->role == MRT_ROLE_RELATION)
            f.search_for(name);
        else
            f.follow(Target{row.number, MRT_NULL, MRT_NULL});
    }
    explain(type ? type->doc : mrt_world_query(f.world, row.number)->doc);
    ImGui::PopID();
    ImGui::TableNextColumn();
    show_text(row_kind(f.world, row), Ink::faint);
    number_cell(Line().add_count(row.usage.count), ink);
    number_cell(Line().add_bytes(row.usage.bytes), type ? ink : Ink::faint);
    explain(type ? nullptr : "What one pass over the query reads.");
    if (row.usage.runs == 0)
        return;
    number_cell(Line().add_count(row.usage.runs), ink);
    ImGui::TableNextColumn();
    ImGui::ProgressBar(row.usage.scatter, ImVec2(-1, ImGui::GetTextLineHeight()));
}

void draw_memory(const Frame &f)
{
    update_usage(f);
    size_t total = 0;
    for (const UsageRow &row : f.state.usage)
        total += row.is_query ? 0 : row.usage.bytes;
    Line summary =
        Line().add_count(mrt_entity_count(f.world)).add(" of ").add_count(mrt_world_capacity(f.world));
    show_text(summary.add(" entities, and ").add_bytes(total).add(" in types").text);

    ImGuiTableFlags flags = ImGuiTableFlags_Sortable | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg |
                            ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchSame;
    if (!ImGui::BeginTable("usage", USAGE_COLUMNS, flags))
        return;
    ImGuiTableColumnFlags largest_first = ImGuiTableColumnFlags_PreferSortDescending;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Name");
    ImGui::TableSetupColumn("Kind");
    ImGui::TableSetupColumn("Count", largest_first);
    ImGui::TableSetupColumn("Bytes", largest_first | ImGuiTableColumnFlags_DefaultSort);
    ImGui::TableSetupColumn("Runs", largest_first);
    ImGui::TableSetupColumn("Scatter", largest_first);
    ImGui::TableHeadersRow();
    ImGuiTableSortSpecs *sorting = ImGui::TableGetSortSpecs();
    if (sorting && sorting->SpecsCount != 0)
        sort_usage(f, sorting->Specs[0]);
    ImGuiListClipper clipper;
    for (clipper.Begin(row_count(f.state.usage.count)); clipper.Step();)
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            draw_usage_row(f, f.state.usage[static_cast<size_t>(i)]);
    ImGui::EndTable();
}

} // namespace mrti_inspector
