/* How a panel asks for things. */
#include "state.h"

namespace mrti_inspector
{

enum { MOST_VISITED = 64 };

Command &Frame::ask(Verb verb, Target target) const
{
    Command &command = state.command;
    command.verb = verb;
    command.target = target;
    command.path = Line();
    command.scope = command.number = 0;
    command.transient = command.keeps_local = false;
    command.hierarchy = state.outliner.hierarchy;
    return command;
}

Command &Frame::ask(Verb verb, MrtEntity e, MrtEntity other) const
{
    return ask(verb, Target{MRT_NO_ID, e, other});
}

void Frame::ask(Travel travel, uint64_t argument) const
{
    state.travel = travel;
    state.travel_argument = argument;
}

void select_entity(MrtInspector &state, MrtEntity e)
{
    if (!mrt_same(e, state.selected) && !mrt_is_null(state.selected)) {
        state.visited.erase_first(state.visited.count == MOST_VISITED ? 1 : 0);
        state.visited.push(state.selected);
    }
    state.selected = e;
}

void Frame::follow(MrtEntity e) const
{
    mrt_inspector_select(&state, e);
}

void Frame::follow(Target target) const
{
    const MrtType *type = mrt_world_type(world, target.id);
    switch (type ? type->role : MRT_ROLE_COMPONENT) {
    case MRT_ROLE_SINGLETON: state.wanted_tab = Tab::singletons; break;
    case MRT_ROLE_POOL:
        state.wanted_tab = Tab::pools;
        state.pool = target.id;
        state.key = target.owner;
        break;
    case MRT_ROLE_EVENT:
        state.wanted_tab = Tab::events;
        state.queue = target.id;
        break;
    default: follow(target.owner);
    }
}

void Frame::search_for(const char *text) const
{
    mrt_text_copy(state.outliner.search, sizeof state.outliner.search, text);
    state.outliner.restart();
    state.wanted_tab = Tab::entities;
}

} // namespace mrti_inspector
