/* Which worlds world_from lets through, and which adopt, copy, clone and differs refuse. */
#include "fixture.h"

#include <stdlib.h>

/// In packed_header.c.
bool packed_code_accepts(MrtWorld *base);
bool packed_code_adopts(MrtWorld *base);

FIXTURE(create_old, destroy_both);

TEST(a_world_of_the_same_schema_gets_its_type_back)
{
    ck_assert(old_world_from(old_world_base(old)) == old);
    ck_assert(old_world_from_const(old_world_const_base(old)) == old);
    ck_assert(!old_world_from(NULL));
}

TEST(another_schema_is_refused)
{
    assert_fails(!next_world_from(old_world_base(old)), MRT_MISMATCH);
    assert_said("another schema");
    assert_fails(!next_world_from_const(old_world_const_base(old)), MRT_MISMATCH);
}

TEST(another_layout_is_refused)
{
    assert_fails(!packed_code_accepts(old_world_base(old)), MRT_MISMATCH);
    assert_said("its types have another layout");
    assert_fails(!packed_code_adopts(old_world_base(old)), MRT_MISMATCH);
    assert_said("does not match the header");
}

static void report_as_another_release(const void *world, const char *cause)
{
    (void)world;
    record_error(&(MrtError){.status = MRT_MISMATCH, .message = cause}, NULL);
}

// The world ends after its identity, so a sanitizer sees any read of more.
LOOP_TEST(a_world_of_another_runtime_is_not_read, 2)
{
    MrtiIdentity *foreign = malloc(sizeof *foreign);
    *foreign = ((const MrtiWorld *)old)->identity;
    foreign->report_mismatch = report_as_another_release;
    ++*(_i == 0 ? &foreign->release : &foreign->runtime_layout);
    const char *cause = _i == 0 ? "another release of Mortise" : "its runtime has another layout";
    assert_fails(!old_world_from((MrtWorld *)foreign), MRT_MISMATCH);
    assert_said(cause);
    assert_fails(!old_world_adopt((MrtWorld *)foreign, NULL, NULL), MRT_MISMATCH);
    assert_said(cause);
    free(foreign);
}

TEST(a_world_from_before_identities_is_not_called)
{
    void *first_release[sizeof(MrtiIdentity) / sizeof(void *)] = {things};
    ck_assert(!old_world_from((MrtWorld *)first_release));
    MrtWorldDesc desc = {.on_error = record_error};
    assert_fails(!old_world_adopt((MrtWorld *)first_release, &desc, NULL), MRT_MISMATCH);
}

// After a reload, a world that was not adopted has the same C type as one that was.
TEST(two_schemas_are_not_copied_cloned_or_compared)
{
    next = next_world_create(&(MrtWorldDesc){.on_error = record_error});
    const NextWorld *forgotten = (const NextWorld *)old;
    assert_refused(next_world_copy(next, forgotten), MRT_MISMATCH);
    assert_fails(mrt_is_null(next_entity_clone(next, forgotten, e)), MRT_MISMATCH);
    assert_fails(next_world_differs(next, forgotten, NULL), MRT_MISMATCH);
    ck_assert_uint_eq(next_entity_count(next), 0);
}
