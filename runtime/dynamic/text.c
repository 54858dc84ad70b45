/* Getting and setting any field as text. A set reads the text into a draft, and then sets the value as a
 * typed call would, so one that fails has changed nothing. */
#include "dynamic/draft.h"
#include "dynamic/text_reader.h"
#include "extras/reflect/dump.h"
#include "extras/reflect/reflect.h"
#include "mortise/dynamic_features.h"
#include "mortise/internal/list.h"
#include "strings/table.h"

/// The value that a call is about.
typedef struct TextTarget {
    const MrtType *type; ///< NULL if the id or the type was refused.
    const void *value;   ///< NULL if there is none.

    /// Sets the value. If it is NULL, the value is overwritten in place.
    MrtStatus (*set)(MrtWorld *w, const struct TextTarget *target, const void *value);
    MrtId id;
    MrtEntity owner, other; ///< The entity or the key, and the other end of a link.
} TextTarget;

static MrtiTextCall begin_text_call(const MrtWorld *w, const TextTarget *target, const char *verb,
                                    const char *path)
{
    return (MrtiTextCall){.world = (MrtiWorld *)mrti_const_inner(w),
                          .entity = target->type->role == MRT_ROLE_POOL ? MRT_NULL : target->owner,
                          .verb = verb,
                          .name = target->type->name,
                          .path = path ? path : "",
                          .value = (unsigned char *)target->value};
}

static void report_no_value(MrtiTextCall *call, const TextTarget *target)
{
    const MrtiHandles *entities = &call->world->entities;
    MrtRole role = target->type->role;
    if (role == MRT_ROLE_RELATION && mrti_alive(entities, target->owner) &&
        !mrti_alive(entities, target->other))
        call->entity = target->other;
    MrtStatus status = mrti_why_absent(entities, call->entity);
    if (target->type->size == 0)
        mrti_text_fail(call, MRT_INVALID, "it has no fields");
    else if (!target->set)
        mrti_text_fail(call, MRT_INVALID, "the value is NULL");
    else if (role == MRT_ROLE_POOL)
        mrti_text_fail(call, MRT_DEAD, "the key is %s", mrt_is_null(target->owner) ? "null" : "stale");
    else if (role == MRT_ROLE_RELATION && status == MRT_MISSING)
        mrti_text_fail(call, status, "there is no such link");
    else
        mrti_text_fail(call, status, "%s", mrti_cause(call->world, status, call->entity));
}

static bool check_target(MrtiTextCall *call, const TextTarget *target)
{
    if (target->value && target->type->size != 0)
        return true;
    report_no_value(call, target);
    return false;
}

/* ---- Getting ---- */

static bool show_place(MrtiTextCall *call, const MrtiPlace *place, void *dump)
{
    mrti_dump_place(dump, place, call->value);
    return true;
}

static void show_list(MrtiTextCall *call, const MrtType *element, MrtListView list, MrtiDump *dump)
{
    const char *path = call->path;
    if (*path == '\0') {
        mrti_dump_list(dump, element, list);
        return;
    }
    size_t position = mrti_text_index(call, &path, list.count);
    if (position == SIZE_MAX)
        return;
    call->value = (unsigned char *)list.values + position * element->size;
    mrti_text_follow(call, element, path, show_place, dump);
}

// A list's value, or else any other as if it were a list of one.
static MrtListView contents_of(const TextTarget *target)
{
    MrtListView list = {target->value, 1};
    if (target->type->element)
        memcpy(&list, target->value, sizeof list);
    return list;
}

static size_t get_target_text(const MrtWorld *w, TextTarget target, const char *path, char *text, size_t size)
{
    MrtiDump dump = {.world = mrti_const_inner(w), .text = text, .size = text ? size : 0};
    mrt_text_copy(text, size, "");
    if (!target.type)
        return 0;
    MrtiTextCall call = begin_text_call(w, &target, "read", path);
    if (!check_target(&call, &target))
        return 0;
    if (target.type->element)
        show_list(&call, target.type->element, contents_of(&target), &dump);
    else
        mrti_text_follow(&call, target.type, call.path, show_place, &dump);
    return dump.length;
}

/* ---- Setting ---- */

typedef struct UnsavedReset {
    unsigned char *value;
    const void *defaults;
} UnsavedReset;

static MrtiStep reset_unsaved_place(MrtiPlace *place, void *context)
{
    const UnsavedReset *reset = context;
    if (!place->field || mrti_is_saved(place->field))
        return mrti_is_leaf(place) ? MRTI_SKIP : MRTI_ENTER;
    const void *initial = mrti_place_default(place, reset->defaults);
    if (!initial)
        return MRTI_SKIP;
    memcpy(reset->value + place->offset, initial, place->field->count * place->field->size);
    return MRTI_SKIP;
}

// Fills a draft of `count` values with the old ones, and then with defaults. A `removed` hook is about to
// release what the unsaved fields hold, so those of a type with hooks must not be copied.
static void fill_draft(unsigned char *draft, const MrtType *type, size_t count, MrtListView old,
                       bool hooks_run)
{
    for (size_t i = 0; i < count; i++, draft += type->size) {
        memcpy(draft, i < old.count ? (const char *)old.values + i * type->size : type->defaults, type->size);
        UnsavedReset reset = {draft, type->defaults};
        if (hooks_run)
            mrti_walk_value(type, draft, &(MrtiVisitor){.visit = reset_unsaved_place, .context = &reset});
    }
}

static bool read_whole_list(MrtiTextCall *call, const MrtType *element)
{
    for (size_t position = 0; mrti_text_next_item(call, position); position++, call->value += element->size)
        if (!mrti_text_follow(call, element, "", mrti_text_read, NULL))
            return false;
    return call->status == MRT_OK && mrti_text_read_end(call);
}

/// Which values a set drafts, and which of them the text is for.
typedef struct TextPlan {
    const MrtType *type; ///< Of one value, or one element of a list.
    MrtListView old;
    size_t count, position;
    const char *path; ///< Within that value. NULL if the text is for a whole list.
    bool one_element; ///< The rest of the list is not drafted.
} TextPlan;

static bool plan_text(MrtiTextCall *call, const TextTarget *target, TextPlan *plan)
{
    const MrtType *element = target->type->element;
    MrtListView old = contents_of(target);
    *plan = (TextPlan){element ? element : target->type, old, old.count, 0, call->path, false};
    if (!element)
        return true;
    if (!target->set)
        return mrti_text_fail(call, MRT_INVALID, "only an entity's list can be set");
    if (*call->path == '\0') {
        plan->count = mrti_text_count_items(call->next);
        plan->path = NULL;
        return plan->count <= mrti_store(call->world, target->id)->arena->capacity ||
               mrti_text_fail(call, MRT_FULL, "%zu elements are more than its capacity", plan->count);
    }
    plan->position = mrti_text_index(call, &plan->path, old.count);
    plan->one_element = !target->type->hooks;
    if (plan->one_element && plan->position != SIZE_MAX) {
        plan->old = (MrtListView){(const char *)old.values + plan->position * element->size, 1};
        plan->count = 1;
    }
    return plan->position != SIZE_MAX;
}

static MrtStatus commit_draft(MrtWorld *w, const TextTarget *target, const TextPlan *plan, const void *draft)
{
    if (plan->one_element) {
        MrtStatus status = mrti_check_add(mrti_inner(w), mrti_store(w, target->id), target->owner);
        if (status == MRT_OK)
            memcpy(mrt_list_edit(w, target->owner, target->id, plan->position), draft, plan->type->size);
        return status;
    }
    if (target->set)
        return target->set(w, target, target->type->element ? &(MrtListView){draft, plan->count} : draft);
    memcpy((void *)target->value, draft, plan->type->size);
    return MRT_OK;
}

static MrtStatus set_target_text(MrtWorld *w, TextTarget target, const char *path, const char *text)
{
    if (!target.type)
        return MRT_INVALID;
    MrtiTextCall call = begin_text_call(w, &target, "set", path);
    call.next = text;
    TextPlan plan;
    if (!text)
        mrti_text_fail(&call, MRT_INVALID, "the text is NULL");
    if (!text || !check_target(&call, &target) || !plan_text(&call, &target, &plan))
        return call.status;
    MrtiDraft memory;
    size_t string_room = strchr(text, '"') ? strlen(text) : 0;
    unsigned char *draft = mrti_draft_begin(&memory, call.world, plan.type, plan.count, string_room);
    if (!draft)
        return MRT_NO_MEMORY;
    bool hooks_run = target.set && target.type->hooks && target.type->role != MRT_ROLE_TRANSFORM;
    fill_draft(draft, plan.type, plan.count, plan.old, hooks_run);
    call.value = draft + (plan.one_element ? 0 : plan.position * plan.type->size);
    call.unquoted = (char *)draft + plan.count * plan.type->size;

    MrtiStrings *strings = &call.world->strings;
    uint32_t strings_before = strings->count;
    bool read = plan.path ? mrti_text_follow(&call, plan.type, plan.path, mrti_text_read_all, NULL)
                          : read_whole_list(&call, plan.type);
    uint32_t strings_after = strings->count;
    MrtStatus status = read ? commit_draft(w, &target, &plan, draft) : call.status;
    if (status != MRT_OK && strings->count == strings_after) // Otherwise a hook holds a later one.
        mrti_strings_truncate(strings, strings_before);
    mrti_draft_end(&memory);
    return status;
}

/* ---- The five kinds of target ---- */

static MrtStatus set_on_entity(MrtWorld *w, const TextTarget *target, const void *value)
{
    return mrt_entity_set(w, target->owner, target->id, value);
}

static TextTarget entity_target(const MrtWorld *w, MrtEntity e, MrtId id)
{
    if (!mrti_entity_store(w, e, id))
        return (TextTarget){.type = NULL};
    return (TextTarget){mrt_world_type(w, id), mrt_entity_get(w, e, id), set_on_entity, id, e, MRT_NULL};
}

size_t mrt_entity_get_text(const MrtWorld *w, MrtEntity e, MrtId id, const char *path, char *text,
                           size_t size)
{
    return get_target_text(w, entity_target(w, e, id), path, text, size);
}

MrtStatus mrt_entity_set_text(MrtWorld *w, MrtEntity e, MrtId id, const char *path, const char *text)
{
    return set_target_text(w, entity_target(w, e, id), path, text);
}

static TextTarget singleton_target(const MrtWorld *w, MrtId id)
{
    const void *value = mrt_world_singleton(w, id);
    return (TextTarget){.type = value ? mrt_world_type(w, id) : NULL, .value = value};
}

size_t mrt_singleton_get_text(const MrtWorld *w, MrtId id, const char *path, char *text, size_t size)
{
    return get_target_text(w, singleton_target(w, id), path, text, size);
}

MrtStatus mrt_singleton_set_text(MrtWorld *w, MrtId id, const char *path, const char *text)
{
    return set_target_text(w, singleton_target(w, id), path, text);
}

static MrtStatus set_in_pool(MrtWorld *w, const TextTarget *target, const void *value)
{
    return mrt_pool_set(w, target->id, target->owner, value);
}

static TextTarget pool_target(const MrtWorld *w, MrtId id, MrtKey key)
{
    if (!mrti_check_role(w, id, MRT_ROLE_POOL))
        return (TextTarget){.type = NULL};
    return (TextTarget){mrt_world_type(w, id), mrt_pool_get(w, id, key), set_in_pool, id, key, MRT_NULL};
}

size_t mrt_pool_get_text(const MrtWorld *w, MrtId id, MrtKey key, const char *path, char *text, size_t size)
{
    return get_target_text(w, pool_target(w, id, key), path, text, size);
}

MrtStatus mrt_pool_set_text(MrtWorld *w, MrtId id, MrtKey key, const char *path, const char *text)
{
    return set_target_text(w, pool_target(w, id, key), path, text);
}

static MrtStatus set_on_link(MrtWorld *w, const TextTarget *target, const void *value)
{
    return mrt_relation_set(w, target->id, target->owner, target->other, value);
}

static TextTarget link_target(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to)
{
    if (!mrti_check_role(w, id, MRT_ROLE_RELATION))
        return (TextTarget){.type = NULL};
    return (TextTarget){mrt_world_type(w, id), mrt_relation_get(w, id, from, to), set_on_link, id, from, to};
}

size_t mrt_relation_get_text(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to, const char *path,
                             char *text, size_t size)
{
    return get_target_text(w, link_target(w, id, from, to), path, text, size);
}

MrtStatus mrt_relation_set_text(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to, const char *path,
                                const char *text)
{
    return set_target_text(w, link_target(w, id, from, to), path, text);
}

static TextTarget loose_target(const MrtWorld *w, const MrtType *type, const void *value)
{
    // The members of a union point to a tag outside it.
    if (!type || type->is_union)
        mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, MRT_NULL,
                    "cannot reach a value by path: its type is %s",
                    type ? "a union, so start at the struct around it" : "NULL");
    return (TextTarget){.type = type && !type->is_union ? type : NULL, .value = value};
}

size_t mrt_value_get_text(const MrtWorld *w, const MrtType *type, const void *value, const char *path,
                          char *text, size_t size)
{
    return get_target_text(w, loose_target(w, type, value), path, text, size);
}

MrtStatus mrt_value_set_text(MrtWorld *w, const MrtType *type, void *value, const char *path,
                             const char *text)
{
    return set_target_text(w, loose_target(w, type, value), path, text);
}
