#include "search.h"

namespace mrti_inspector
{

void Search::add_type(MrtId id, bool negated)
{
    if (with_count + without_count == MRT_MAX_QUERY_IDS)
        problem = Line().format("A search may name at most %d types.", MRT_MAX_QUERY_IDS);
    else if (negated)
        without[without_count++] = id;
    else
        with[with_count++] = id;
}

bool Search::add_declaration(const MrtWorld *w, const char *word)
{
    bool negated = *word == '!';
    word += negated;
    MrtId id = mrt_world_find_type(w, word);
    const MrtType *type = mrt_world_type(w, id);
    if (is_entity_type(type) || (type && type->role == MRT_ROLE_RELATION)) {
        add_type(id, negated);
        return true;
    }
    const MrtDeclaredQuery *query = mrt_world_find_query(w, word);
    const MrtPrefab *prefab = mrt_world_find_prefab(w, word);
    if (negated && *word != '\0')
        problem = Line().format("\"!\" needs a type, and %s is not one.", word);
    else if (query && declared && query != declared)
        problem = Line().format("A search may name one query: %s or %s.", declared->name, query->name);
    declared = query ? query : declared;
    for (size_t i = 0; prefab && i < prefab->member_count; i++)
        add_type(prefab->members[i].id, false);
    return negated || query || prefab;
}

bool Search::add_handle(const char *word)
{
    static const char digits[] = "0123456789";
    const char *colon = word + strspn(word, digits);
    if (colon == word || *colon != ':' || colon[1 + strspn(colon + 1, digits)] != '\0')
        return false;
    unsigned long long index = strtoull(word, nullptr, 10), generation = strtoull(colon + 1, nullptr, 10);
    if ((index | generation) > UINT32_MAX)
        problem = Line().format("%s is too large for a handle.", word);
    handle = {static_cast<uint32_t>(index), static_cast<uint32_t>(generation)};
    return has_handle = true;
}

Search::Search(const MrtWorld *w, const char *text)
{
    while (*(text += strspn(text, " ")) != '\0') {
        bool quoted = *text == '"';
        text += quoted;
        size_t length = strcspn(text, quoted ? "\"" : " ");
        char *word = parts + parts_size;
        memcpy(word, text, length);
        word[length] = '\0';
        text += length + (text[length] != '\0');
        if (quoted || !(add_declaration(w, word) || add_handle(word)))
            parts_size += length + 1;
    }
}

bool Search::is_empty() const
{
    return with_count + without_count + parts_size + problem.length == 0 && !declared && !has_handle;
}

MrtQueryDesc Search::query() const
{
    MrtQueryDesc desc = MrtQueryDesc();
    desc.with = with;
    desc.with_count = with_count;
    desc.without = without;
    desc.without_count = without_count;
    desc.declared = declared;
    desc.include_excluded = !declared; // A query shows what the game's own loop would visit.
    desc.first_index = problem.length != 0 ? UINT32_MAX : 0;
    return desc;
}

bool Search::accepts(const Names &names, MrtEntity e) const
{
    if (has_handle && !(e.index == handle.index && (handle.generation == 0 || mrt_same(e, handle))))
        return false;
    if (parts_size == 0)
        return true;
    Line name = names.name_of(e);
    for (const char *part = parts; part != parts + parts_size; part += strlen(part) + 1)
        if (!contains(name.text, part))
            return false;
    return true;
}

} // namespace mrti_inspector
