#include "command.h"

#include "../model/names.h"

namespace mrti_inspector
{

/* ---- Changing the world ---- */

// Keeps the entity where it is in the world, if it has a transform that allows that.
static MrtStatus move_entity(MrtWorld *w, const Command &c)
{
    MrtEntity e = c.target.owner, parent = c.target.other;
    if (c.verb == Verb::insert_before)
        parent = mrt_hierarchy_parent(w, c.hierarchy, c.target.other);
    bool keeps_world = !c.keeps_local && !mrt_same(parent, mrt_hierarchy_parent(w, c.hierarchy, e));
    for (MrtId id = 0; keeps_world && is_entity_type(mrt_world_type(w, id)); id++) {
        if (mrt_world_type(w, id)->role != MRT_ROLE_TRANSFORM ||
            mrt_transform_hierarchy(w, id) != c.hierarchy || !mrt_entity_has(w, e, id))
            continue;
        // If this is refused, the call below keeps the local value or reports the cause.
        Line unused;
        if (attempt(w, unused, [&] { return mrt_transform_reparent(w, e, id, parent); }) &&
            c.verb == Verb::reparent)
            return MRT_OK;
        break;
    }
    return c.verb == Verb::insert_before ? mrt_hierarchy_insert_before(w, c.hierarchy, e, c.target.other)
                                         : mrt_hierarchy_set_parent(w, c.hierarchy, e, parent);
}

// The status of a call that returns a handle. The world has reported the real one.
static MrtStatus status_of(MrtEntity created)
{
    return mrt_is_null(created) ? MRT_FULL : MRT_OK;
}

static MrtStatus create_entity(MrtWorld *w, const Command &c, MrtEntity &created)
{
    created = *c.text.items != '\0' ? mrt_entity_spawn_prefab(w, c.text.items) : mrt_entity_create(w);
    if (!mrt_is_null(created) && !mrt_is_null(c.target.other))
        mrt_hierarchy_set_parent(w, c.hierarchy, created, c.target.other);
    return status_of(created);
}

// A clone is a root, but the user expects it beside the original.
static MrtStatus clone_entity(MrtWorld *w, MrtEntity e, MrtEntity &created)
{
    created = mrt_entity_clone(w, w, e);
    for (int h = 0; mrt_entity_alive(w, created) && mrt_world_hierarchy(w, h); h++) {
        MrtEntity parent = mrt_hierarchy_parent(w, h, e);
        if (!mrt_is_null(parent) && mrt_is_null(mrt_hierarchy_parent(w, h, created)))
            mrt_hierarchy_set_parent(w, h, created, parent);
    }
    return status_of(created);
}

static MrtStatus perform(MrtWorld *w, const Command &c, MrtEntity &created)
{
    MrtId id = c.target.id;
    MrtEntity e = c.target.owner;
    switch (c.verb) {
    case Verb::none: break;
    case Verb::set: return set_target_text(w, c.target, c.path.text, c.text.items);
    case Verb::reset: return mrt_entity_set(w, e, id, mrt_world_type(w, id)->defaults);
    case Verb::add: return mrt_entity_add(w, e, id);
    case Verb::remove: return mrt_entity_remove(w, e, id);
    case Verb::insert_element: return mrt_list_insert(w, e, id, c.number, nullptr);
    case Verb::erase_element: return mrt_list_erase(w, e, id, c.number);
    case Verb::create: return create_entity(w, c, created);
    case Verb::clone: return clone_entity(w, e, created);
    case Verb::destroy: return mrt_entity_destroy(w, e);
    case Verb::reparent:
    case Verb::insert_before: return move_entity(w, c);
    case Verb::pin: return mrt_transform_set_pinned(w, e, id, !mrt_transform_pinned(w, e, id));
    case Verb::link: return mrt_relation_link(w, id, e, c.target.other);
    case Verb::unlink: return mrt_relation_unlink(w, id, e, c.target.other);
    case Verb::insert_key: return status_of(created = mrt_pool_insert(w, id, nullptr));
    case Verb::erase_key: return mrt_pool_erase(w, id, e);
    case Verb::drop_events: return mrt_world_drop_events(w, id, c.number);
    }
    return MRT_OK;
}

/* ---- Making it an edit ---- */

static const char *verb_text(Verb verb)
{
    switch (verb) {
    case Verb::none:
    case Verb::set: return "set";
    case Verb::reset: return "reset";
    case Verb::add: return "add";
    case Verb::remove: return "remove";
    case Verb::insert_element:
    case Verb::insert_key: return "insert into";
    case Verb::erase_element:
    case Verb::erase_key: return "erase from";
    case Verb::create: return "create";
    case Verb::clone: return "clone";
    case Verb::destroy: return "destroy";
    case Verb::reparent:
    case Verb::insert_before: return "move";
    case Verb::pin: return "pin or unpin";
    case Verb::link: return "link";
    case Verb::unlink: return "unlink";
    case Verb::drop_events: return "drop from";
    }
    return "";
}

static Line describe_command(const MrtWorld *w, const Command &c)
{
    Line line = Line().add(verb_text(c.verb)).add(" ");
    if (c.verb == Verb::create)
        return line.add(*c.text.items != '\0' ? c.text.items : "an entity");
    Line owner = mrt_is_null(c.target.owner) ? Line() : Names(w).describe_owner(c.target);
    if (c.target.id != MRT_NO_ID)
        line.add(describe_path(w, c.target.id, c.path.text).text).add(owner.length != 0 ? " of " : "");
    return line.add(owner.text);
}

static MrtId displaced_tag(const MrtWorld *w, const Command &c)
{
    const char *group = c.verb == Verb::add ? mrt_world_type(w, c.target.id)->group : nullptr;
    for (MrtId id = 0; group && is_entity_type(mrt_world_type(w, id)); id++) {
        const char *other = mrt_world_type(w, id)->group;
        if (other && strcmp(other, group) == 0 && mrt_entity_has_own(w, c.target.owner, id))
            return id;
    }
    return MRT_NO_ID;
}

static bool continues_edit(const Timeline &timeline, const Command &c, const char *scope)
{
    const Edit *edit = timeline.editing ? &timeline.edits.last() : nullptr;
    return edit && edit->in_place && c.verb == Verb::set && edit->target == c.target &&
           strcmp(edit->path, scope) == 0;
}

static void note_new_text(const MrtWorld *w, Edit &edit)
{
    Text text;
    edit.in_place = copy_target_text(w, edit.target, edit.path, text);
    free(edit.new_text);
    edit.new_text = text.take();
}

static MrtEntity run_new_edit(Timeline &timeline, MrtWorld *w, const Command &c, const char *scope)
{
    Edit edit = Edit();
    mrt_text_copy(edit.name, sizeof edit.name, describe_command(w, c).text);
    Text path, old_text;
    if (c.verb < Verb::create) {
        edit.in_place = path.assign(scope) && copy_target_text(w, c.target, scope, old_text);
        edit.transient = c.transient || mrt_world_type(w, c.target.id)->transient;
        edit.target = c.target;
        edit.displaced = displaced_tag(w, c);
        if (!edit.in_place) {
            timeline.notice = Line().add("There is not enough memory for an edit.");
            return MRT_NULL;
        }
    }
    MrtEntity created = MRT_NULL;
    if (!timeline.begin_edit(w, edit) || !attempt(w, timeline.notice, [&] { return perform(w, c, created); }))
        return MRT_NULL;
    edit.path = path.take();
    edit.old_text = old_text.take();
    if (edit.in_place)
        note_new_text(w, edit);
    timeline.add_edit(edit);
    return created;
}

MrtEntity run_command(Timeline &timeline, MrtWorld *w, Command &c)
{
    Line scope = c.path;
    scope.truncate(c.scope);
    MrtEntity created = MRT_NULL;
    if (continues_edit(timeline, c, scope.text)) {
        timeline.notice = Line();
        if (attempt(w, timeline.notice, [&] { return perform(w, c, created); }))
            note_new_text(w, timeline.edits.last());
    } else if (c.verb != Verb::none) {
        created = run_new_edit(timeline, w, c, scope.text);
    }
    if (c.verb != Verb::none && c.verb != Verb::set)
        timeline.end_edit(w);
    c.verb = Verb::none;
    return created;
}

} // namespace mrti_inspector
