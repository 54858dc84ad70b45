/* Saves at their limits and past them, and saves that would be costly to read without care. They are built
 * here byte by byte in format 1, since no schema produces them. */
#define _POSIX_C_SOURCE 200809L // NOLINT: truncate needs it.
#include <stdio.h>
#include <unistd.h>

#include "extras/load/format1.h"
#include "extras/save/digest.h"
#include "fixture.h"

#define END_OF_LIST UINT32_MAX

static Bytes draft;
static size_t room;
static Heap heap;
static size_t drop_count;
static char last_drop[32];

static void put_bytes(const void *bytes, size_t size)
{
    if (draft.size + size > room)
        draft.data = realloc(draft.data, room = 2 * (draft.size + size));
    memcpy(draft.data + draft.size, bytes, size);
    draft.size += size;
}

static void put(uint64_t number, size_t size)
{
    unsigned char bytes[8];
    mrti_encode(bytes, number, size);
    put_bytes(bytes, size);
}

static void put_text(const char *text)
{
    put_bytes(text, strlen(text) + 1);
}

static void put_numbered_name(uint32_t number)
{
    char name[16];
    (void)snprintf(name, sizeof name, "n%lu", (unsigned long)number);
    put_text(name);
}

static void put_zeros(size_t count)
{
    void *zeros = calloc(count, 1);
    put_bytes(zeros, count);
    free(zeros);
}

static void begin_save(uint32_t type_count)
{
    draft.size = 0;
    put_bytes(MRTI_MAGIC, MRTI_MAGIC_SIZE);
    put(1, 4);
    put(0, 8);
    put(type_count, 4);
}

// These two follow a name.
static void put_type(MrtRole role, uint32_t field_count)
{
    put(role, 2);
    put(field_count, 4);
}

static void put_field(MrtKind kind, size_t size, uint32_t array_length)
{
    put(kind, 1);
    put(size, 1);
    put(array_length != 0, 1);
    if (array_length != 0)
        put(array_length, 4);
}

// No hierarchies, strings, masks, blocks or deferred destroys.
static void put_empty_rest(void)
{
    put_zeros(16);
    put(END_OF_LIST, 4);
}

static void count_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    (void)snprintf(last_drop, sizeof last_drop, "%s", drop->message);
    drop_count++;
}

static MrtStatus load_draft(void)
{
    mrti_encode(draft.data + MRTI_MAGIC_SIZE + 4, draft.size + MRTI_CHECKSUM_SIZE, 8);
    put((draft.data[MRTI_MAGIC_SIZE] == 1 ? mrti_format1_checksum : mrti_digest)(draft.data, draft.size),
        MRTI_CHECKSUM_SIZE);
    return kept_world_load_with(target, &(MrtLoadDesc){.data = draft.data,
                                                       .size = draft.size,
                                                       .on_drop = count_drop,
                                                       .allocator = allocator_of(&heap)});
}

// Beyond the second world, which every load takes.
static size_t working_memory(void)
{
    const MrtWorldDesc *desc = &((const MrtiWorld *)target)->desc;
    return heap.peak_bytes - kept_world_size(desc);
}

static void set_up(void)
{
    create_worlds();
    kept_world_destroy(target);
    target = make_world((MrtWorldDesc){.capacity = 1026, .string_bytes = 1024});
    draft = (Bytes){0};
    heap = (Heap){0};
    room = drop_count = 0;
}

static void tear_down(void)
{
    free(draft.data);
    destroy_worlds();
}

FIXTURE(set_up, tear_down);

TEST(a_drop_quotes_a_saved_name_without_its_control_characters)
{
    begin_save(1);
    put_text("a\177\302\233b");
    put_type(MRT_ROLE_SINGLETON, 0);
    put_empty_rest();
    assert_ok(load_draft());
    ck_assert_str_eq(last_drop, "a???b: the type is gone");
}

/* ---- Each limit ---- */

static void with_types(uint32_t count)
{
    begin_save(count);
    for (uint32_t i = 0; i < count; i++) {
        put_numbered_name(i);
        put_type(MRT_ROLE_STRUCT, 0);
    }
    put_empty_rest();
}

static void with_hierarchies(uint32_t count)
{
    begin_save(0);
    put(count, 4);
    for (uint32_t i = 0; i < count; i++)
        put_numbered_name(i);
    put_zeros(12);
    for (uint32_t i = 0; i < 1 + 2 * count; i++)
        put(END_OF_LIST, 4);
}

static void with_name(uint32_t length)
{
    begin_save(1);
    for (uint32_t i = 0; i < length; i++)
        put('a', 1);
    put(0, 1);
    put_type(MRT_ROLE_STRUCT, 0);
    put_empty_rest();
}

static void nest_structs(uint32_t levels, bool outermost_first)
{
    begin_save(levels);
    for (uint32_t i = 0; i < levels; i++) {
        bool innermost = i == (outermost_first ? levels - 1 : 0);
        put_numbered_name(i);
        put_type(MRT_ROLE_STRUCT, !innermost);
        if (!innermost) {
            put_text("inner");
            put_field(MRT_KIND_STRUCT, 0, 0);
            put(outermost_first ? i + 1 : i - 1, 4);
        }
    }
    put_empty_rest();
}

static void with_outer_structs_first(uint32_t levels)
{
    nest_structs(levels, true);
}

static void with_inner_structs_first(uint32_t levels)
{
    nest_structs(levels, false);
}

static void with_value_bytes(uint32_t size)
{
    begin_save(1);
    put_text("Wide");
    put_type(MRT_ROLE_STRUCT, 2);
    put_text("most");
    put_field(MRT_KIND_CHAR, 1, size - 1);
    put_text("last");
    put_field(MRT_KIND_CHAR, 1, 0);
    put_empty_rest();
}

static const struct {
    void (*build)(uint32_t amount);
    uint32_t limit;
    const char *cause;
} limits[] = {
    {with_types, 65536, "more than the 65536 types"},
    {with_hierarchies, 1024, "more than the 1024 hierarchies"},
    {with_name, 255, "more than the 255 bytes in a name"},
    {with_outer_structs_first, 64, "more than the 64 levels of structs"},
    {with_inner_structs_first, 64, "more than the 64 levels of structs"},
    {with_value_bytes, 1 << 30, "more than the 1073741824 bytes in a value"},
};

LOOP_TEST(a_limit_may_be_reached_but_not_passed, COUNT_OF(limits))
{
    limits[_i].build(limits[_i].limit);
    assert_ok(load_draft());
    limits[_i].build(limits[_i].limit + 1);
    assert_refused(load_draft(), MRT_FULL);
    assert_said(limits[_i].cause);
}

// One of them comes first, since these two limits are on totals.
LOOP_TEST(too_many_fields_or_enum_values_take_no_memory, 2)
{
    begin_save(2);
    put_text("First");
    put_type(MRT_ROLE_STRUCT, 1);
    put_text("mood");
    put_field(MRT_KIND_ENUM, 4, 0);
    put(1, 4);
    put_text("calm");
    put(0, 4);
    put_text("Second");
    put_type(MRT_ROLE_STRUCT, _i == 0 ? 1 << 20 : 1);
    put_text("mood");
    put_field(MRT_KIND_ENUM, 4, 0);
    put(1 << 22, 4);
    put_zeros(5 << 22);
    assert_refused(load_draft(), MRT_FULL);
    assert_said(_i == 0 ? "more than the 1048576 fields" : "more than the 4194304 enum values");
    ck_assert_uint_lt(working_memory(), 20000);
}

TEST(a_file_too_large_is_not_read)
{
    const uint64_t size = ((uint64_t)16 << 30) + 1;
    const MrtLoadDesc desc = {.path = "huge.sav", .allocator = allocator_of(&heap)};
    begin_save(0);
    mrti_encode(draft.data + MRTI_MAGIC_SIZE + 4, size, 8);
    put_empty_rest();
    write_file("huge.sav", draft.data, draft.size);
    assert_refused(kept_world_load_with(target, &desc), MRT_DAMAGED);
    ck_assert_int_eq(truncate("huge.sav", (off_t)size), 0);
    assert_refused(kept_world_load_with(target, &desc), MRT_FULL);
    assert_said("larger than the 16 GiB");
    ck_assert_uint_eq(heap.calls, 0);
}

// A world is lent a schema with one more struct, or a wider singleton. No value is read before the refusal.
LOOP_TEST(what_could_not_be_loaded_is_not_saved, 2)
{
    MrtiWorld *w = (MrtiWorld *)source;
    const MrtiSchema *own = w->schema;
    MrtiStore *view = mrti_store(w, own->id_count);
    const MrtType *own_view = view->type;

    MrtEnumValue *values = calloc(4096, sizeof *values);
    MrtField *fields = calloc(1025, sizeof *fields);
    MrtEnum enumeration = {.name = "Long", .values = values, .value_count = 4096};
    for (size_t i = 0; i < 4096; i++)
        values[i].name = "";
    for (size_t i = 0; i < 1025; i++)
        fields[i] = (MrtField){.name = "", .kind = MRT_KIND_ENUM, .enumeration = &enumeration};
    MrtType types[32];
    MrtiSchema lent = *own;
    lent.types = memcpy(types, own->types, (size_t)own->type_count * sizeof *types);
    types[lent.type_count++] = (MrtType){.name = "Many", .fields = fields, .field_count = 1025};
    MrtField text = {.name = "text", .kind = MRT_KIND_CHAR, .size = 1, .count = (size_t)16 << 30};
    MrtType wide = {.role = MRT_ROLE_SINGLETON, .fields = &text, .field_count = 1};
    w->schema = _i == 0 ? &lent : own;
    view->type = _i == 0 ? own_view : &wide;

    assert_refused(kept_world_save(source, "slot.sav"), MRT_FULL);
    assert_refused(kept_world_save_memory(source, NULL, 0), MRT_FULL);
    assert_said(_i == 0 ? "more fields or enum values than a save may describe" : "larger than the 16 GiB");
    ck_assert_uint_eq(count_files(), 0);
    w->schema = own;
    view->type = own_view;
    free(values);
    free(fields);
}

/* ---- Below the limits ---- */

// The claim is within the limits on types, fields and enum values, so only the size of the file gives it
// away.
TEST(no_claim_in_a_small_file_takes_memory)
{
    populate(source);
    Bytes save = save_of(source);
    for (size_t at = MRTI_HEADER_SIZE; at + 4 + MRTI_CHECKSUM_SIZE <= save.size; at++) {
        uint64_t number = mrti_decode(save.data + at, 4);
        if (number == 0 || number > 255) // Unlikely to be a count.
            continue;
        draft.size = 0;
        put_bytes(save.data, save.size - MRTI_CHECKSUM_SIZE);
        mrti_encode(draft.data + at, 60000, 4);
        require(claim_error(load_draft()));
    }
    ck_assert_uint_lt(working_memory(), 70000);
    free(save.data);
}

TEST(a_name_that_would_break_a_message_is_damage)
{
    begin_save(1);
    put_text("two\nlines");
    put_type(MRT_ROLE_STRUCT, 0);
    put_empty_rest();
    assert_refused(load_draft(), MRT_DAMAGED);
    assert_said("its names make no sense");
}

// A Bag of so many Slots, in which `mood` has 20,000 values that are gone.
static void with_long_enum(uint32_t slots)
{
    begin_save(2);
    put_text("Bag");
    put_type(MRT_ROLE_COMPONENT, 1);
    put_text("slots");
    put_field(MRT_KIND_STRUCT, 0, slots);
    put(1, 4);
    put_text("Slot");
    put_type(MRT_ROLE_STRUCT, 1);
    put_text("mood");
    put_field(MRT_KIND_ENUM, 4, 0);
    put(20000, 4);
    for (uint32_t i = 0; i < 20000; i++) {
        put_numbered_name(i);
        put(i, 4);
    }
    put_zeros(12);
    put(1, 4); // One block, of one living entity,
    put(0, 1);
    put(1, 4);
    put(1, 4);
    put(END_OF_LIST, 4);
    put(0, 4); // which owns the Bag.
    put(1, 8);
    put(END_OF_LIST, 4);
    for (uint32_t i = 0; i < slots; i++)
        put(7, 4);
}

TEST(the_elements_of_an_array_share_the_work_on_an_enum)
{
    with_long_enum(1);
    assert_ok(load_draft());
    size_t for_one = working_memory();
    with_long_enum(2);
    assert_ok(load_draft());
    ck_assert_uint_lt(working_memory(), for_one + 20000);
    ck_assert_uint_eq(drop_count, 2); // One for each load.
}
