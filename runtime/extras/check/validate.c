#include "extras/check/validate.h"

#include "base/bits.h"
#include "extras/fields/contents.h"
#include "extras/fields/walk.h"
#include "store/store.h"

const char *mrti_validate_set(const MrtiHandles *handles, const MrtiBitset *set, uint32_t *count)
{
    *count = 0;
    for (uint32_t word = 0; word < handles->limit / 64; word++) {
        bool summarised = (set->summary[word / 64] & mrti_bit(word)) != 0;
        MRTI_REQUIRE(summarised == (set->words[word] != 0), "a bitset's summary is wrong");
        MRTI_REQUIRE((set->words[word] & ~handles->alive.words[word]) == 0, "a bitset holds a dead index");
        *count += mrti_count_bits(set->words[word]);
    }
    return NULL;
}

typedef struct CountCheck {
    const unsigned char *value;
    const MrtField *array; // The one whose count is out of range.
} CountCheck;

static MrtiStep check_count(MrtiPlace *place, void *context)
{
    CountCheck *check = context;
    const MrtField *field = place->field;
    if (mrti_is_counted(place)) {
        MrtiNumber count = mrti_selector_at(field, field->counter, check->value + place->outer->offset);
        if (count.bits != mrti_bounded_count(count, field->dimensions[0])) {
            check->array = field;
            return MRTI_STOP;
        }
    }
    return !field || (!mrti_is_leaf(place) && field->type->partly_live) ? MRTI_ENTER : MRTI_SKIP;
}

const char *mrti_validate_value(const MrtiSchema *schema, const MrtType *type, const void *value)
{
    CountCheck check = {value, NULL};
    if (!type->partly_live ||
        mrti_walk_value(type, value, &(MrtiVisitor){.visit = check_count, .context = &check}))
        return NULL;
    const MrtiCountFault *fault = schema->count_faults;
    while (fault->array != check.array)
        fault++;
    return fault->text;
}

static const char *validate_counts(const MrtiWorld *w)
{
    MRTI_EACH_STORE (store, w) {
        const MrtType *type = mrti_content_type(store->type);
        const void *value;
        if (store->type->role == MRT_ROLE_SINGLETON)
            MRTI_PASS_ON(mrti_validate_value(w->schema, store->type, store->values));
        else
            MRTI_EACH_MEMBER (index, &store->present, type->partly_live ? store->handles->limit : 0)
                MRTI_EACH_CONTENT (value, store, index)
                    MRTI_PASS_ON(mrti_validate_value(w->schema, type, value));
    }
    return NULL;
}

// A wrong count is the user's own data and harms nothing, so it must not hide any other fault.
const char *mrti_world_validate(const MrtiWorld *w, MrtiStateParts parts)
{
    MRTI_EACH_PART (part, parts, validate)
        MRTI_PASS_ON((*part)()->validate(w));
    return validate_counts(w);
}
