#include "extras/load/loader.h"
#include "mortise/internal/calls.h"
#include "strings/table.h"

static void read_strings(MrtiLoader *in)
{
    mrti_open_core_section(in, MRTI_SECTION_STRINGS);
    in->string_count = mrti_read_count(in, 2);
    if (in->string_count > in->world->strings.capacity / MRTI_STRING_GRAIN)
        mrti_load_fail_full(in, "the string table", (uint64_t)in->string_count * MRTI_STRING_GRAIN,
                            in->world->strings.capacity);
    in->strings = mrti_load_allocate(in, in->string_count + 1, sizeof *in->strings);
    for (MrtString old = 1; mrti_load_ok(in) && old <= in->string_count; old++) {
        const char *text = mrti_read_text(in);
        if (!mrti_load_require(in, *text != '\0', "texts"))
            return;
        in->strings[old] = mrti_string_intern(in->world, text);
        in->strings_moved |= in->strings[old] != old;
        uint64_t needed = in->world->strings.used + mrti_string_bytes(strlen(text));
        if (in->strings[old] == 0 && needed > in->world->strings.capacity)
            mrti_load_fail_full(in, "the string table", needed, in->world->strings.capacity);
        else if (in->strings[old] == 0)
            mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its strings");
    }
    in->strings_moved |= in->world->strings.count != in->string_count;
}

MRTI_DEFINE_LOAD_PART(strings, read_strings)
