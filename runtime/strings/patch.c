/* The strings that both worlds share, as a count, and then the texts of the rest. */
#include "extras/copy/copy.h"
#include "extras/patch/stream.h"
#include "strings/state.h"

static void put_strings(MrtiPatchWriter *out)
{
    uint32_t shared = mrti_shared_strings(out->from, out->to);
    mrti_put_change(out, out->from->strings.count, shared);
    for (MrtString string = shared + 1; string <= out->to->strings.count; string++) {
        const char *text = mrti_text_or_empty(out->to, string);
        mrti_put_choice(out, (uint32_t)strlen(text));
        mrti_put_bytes(out, text, strlen(text) + 1);
    }
    mrti_put_end(out);
}

static void take_text_of_string(MrtiPatchReader *reader, uint32_t length)
{
    MrtiWorld *w = reader->in.world;
    const char *text = (const char *)mrti_take_bytes(reader, (size_t)length + 1);
    MrtString string, expected = w->strings.count + 1;
    if (text && mrti_patch_require(reader, memchr(text, 0, (size_t)length + 1) == text + length, "texts") &&
        mrti_patch_fits(reader, "the string table", w->strings.used + mrti_string_bytes(length),
                        w->strings.capacity) &&
        mrti_patch_reserved(reader, mrti_strings_add(w, text, &string) == MRT_OK, "its strings"))
        mrti_patch_require(reader, string == expected, "texts");
}

static void take_string_table(MrtiPatchReader *reader)
{
    MrtiCopy copy = {.dst = reader->in.world, .src = reader->from, .verb = "patch"};
    uint32_t shared = mrti_take_change(reader, copy.src->strings.count, copy.src->strings.count);
    if (!mrti_patch_require(reader, shared >= copy.src->schema->literal_count, "texts") ||
        !mrti_patch_reserved(reader, mrti_strings_state_part()->prepare_copy(&copy) == MRT_OK, "its strings"))
        return;
    mrti_strings_state_part()->copy(&copy);
    reader->in.strings_moved = shared != copy.src->strings.count;
    mrti_strings_truncate(&copy.dst->strings, shared);
    for (uint32_t length; (length = mrti_take_choice(reader, MRT_MAX_CAPACITY)) != MRTI_NONE;)
        take_text_of_string(reader, length);
}

MRTI_DEFINE_PATCH_PART(strings, put_strings, take_string_table)
