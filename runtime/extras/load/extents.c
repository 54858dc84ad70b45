/* Finds the live parts of saved values. Each part whose size varies takes at least one byte, and the fields
 * between such parts are passed in one step, so the time follows the size of the file. */
#include "extras/load/conversion.h"

typedef struct Scanner {
    MrtiLoader *in;
    MrtiConversion *c; // NULL if the values are only being checked.
} Scanner;

static void add_extent(MrtiConversion *c, MrtiExtent extent)
{
    if (!c || extent.size == 0 || !mrti_load_ok(c->in))
        return;
    MrtiExtent *last = c->extent_count != 0 ? &c->extents[c->extent_count - 1] : NULL;
    if (last && last->offset + last->size == extent.offset && last->bytes + last->size == extent.bytes) {
        last->size += extent.size;
        return;
    }
    if (c->extent_count == c->extent_room) {
        MrtiExtent *larger = mrti_load_allocate(c->in, 2 * c->extent_room + 16, sizeof *larger);
        if (!larger)
            return;
        c->extents = last ? memcpy(larger, c->extents, c->extent_count * sizeof *larger) : larger;
        c->extent_room = 2 * c->extent_room + 16;
    }
    c->extents[c->extent_count++] = extent;
}

static void scan_saved_value(Scanner s, const MrtiSavedType *type, size_t offset);

static void scan_texts(Scanner s, size_t row, size_t bytes, size_t offset)
{
    for (size_t done = 0; done < bytes; done += row) {
        const char *text = mrti_read_text(s.in);
        size_t length = strlen(text);
        if (!mrti_load_require(s.in, length <= row, "texts"))
            return;
        add_extent(s.c, (MrtiExtent){offset + done, length + (length < row), (const unsigned char *)text});
    }
}

static void scan_part(Scanner s, const MrtiSavedField *part, size_t offset)
{
    size_t count = part->count;
    if (part->flags & MRTI_SAVED_COUNTED) {
        size_t length = mrti_saved_length(part, 0), live = (size_t)mrti_read_number(s.in, 4);
        count = mrti_load_require(s.in, live <= length, "counts") ? count / length * live : 0;
    }
    if (part->flags & MRTI_SAVED_TEXT)
        scan_texts(s, mrti_saved_length(part, part->rank - 1), count, offset);
    else if (part->kind == MRT_KIND_STRUCT && part->type->parts)
        for (size_t i = 0; i < count && mrti_load_ok(s.in); i++)
            scan_saved_value(s, part->type, offset + i * part->size);
    else
        add_extent(s.c, (MrtiExtent){offset, count * part->size, mrti_read_items(s.in, count, part->size)});
}

static void scan_saved_value(Scanner s, const MrtiSavedType *type, size_t offset)
{
    for (size_t i = 0; i < type->part_count && mrti_load_ok(s.in); i++) {
        const MrtiSavedField *part = &type->parts[i];
        if (part->member_count != 0) {
            size_t live = (size_t)mrti_read_number(s.in, 4);
            i += part->member_count - 1;
            if (!mrti_load_require(s.in, live <= part->member_count, "unions") || live == 0)
                continue;
            part += live - 1;
            if (s.c && part->routes && part->routes->conversion == s.c)
                mrti_drop_once(part->routes, "the member is gone, or is no longer saved");
        }
        scan_part(s, part, offset + part->offset);
    }
}

const unsigned char *mrti_read_values(MrtiLoader *in, const MrtiSavedType *saved, size_t count)
{
    if (!saved->parts)
        return mrti_read_items(in, count, saved->size);
    const unsigned char *start = in->next;
    for (size_t i = 0; i < count && mrti_load_ok(in); i++)
        scan_saved_value((Scanner){in, NULL}, saved, 0);
    return mrti_load_ok(in) ? start : NULL;
}

const unsigned char *mrti_find_extents(MrtiConversion *c, const unsigned char *saved)
{
    MrtiLoader *in = c->in;
    const unsigned char *resume = in->next;
    in->next = saved;
    c->extent_count = 0;
    scan_saved_value((Scanner){in, c}, c->whole.type, 0);
    saved = in->next;
    in->next = mrti_load_ok(in) ? resume : in->end;
    return saved;
}

// The last extent that starts before `end`, if it ends after `start`.
static const MrtiExtent *last_extent_within(const MrtiConversion *c, size_t start, size_t end)
{
    size_t low = 0;
    for (size_t high = c->extent_count; low != high;) {
        size_t middle = low + (high - low) / 2;
        if (c->extents[middle].offset < end)
            low = middle + 1;
        else
            high = middle;
    }
    const MrtiExtent *extent = low != 0 ? &c->extents[low - 1] : NULL;
    return extent && extent->offset + extent->size > start ? extent : NULL;
}

static size_t reach_of(const MrtiExtent *extent, size_t offset, size_t size)
{
    size_t reach = extent ? extent->offset + extent->size - offset : 0;
    return reach < size ? reach : size;
}

MrtiExtent mrti_extent_at(const MrtiConversion *c, size_t offset, size_t size)
{
    const MrtiExtent *extent = last_extent_within(c, offset, offset + 1);
    return (MrtiExtent){offset, reach_of(extent, offset, size),
                        extent ? extent->bytes + (offset - extent->offset) : NULL};
}

size_t mrti_live_reach(const MrtiConversion *c, size_t offset, size_t size)
{
    return c->whole.type->parts ? reach_of(last_extent_within(c, offset, offset + size), offset, size) : size;
}
