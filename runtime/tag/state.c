/* Inherited tags as a value. They follow from the own tags and the links, so nothing is written or compared.
 */
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "store/store.h"
#include "tag/inherit.h"

static void copy_tags(const MrtiCopy *copy)
{
    MRTI_EACH_INHERITED_TAG (tag, copy->dst) {
        const MrtiStore *from = mrti_same_store(copy->src, copy->dst, tag->store);
        mrti_copy_bitset(&tag->store->effective, &from->effective, copy->entities);
        tag->count = from->tag->count;
    }
}

static const char *check_tag(const MrtiWorld *w, const MrtiTag *tag)
{
    uint32_t count;
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &tag->store->effective, &count));
    MRTI_REQUIRE(count == tag->count, "the number of entities with an inherited tag is wrong");
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->entities.limit)
        MRTI_REQUIRE(mrti_bitset_has(&tag->store->effective, index) ==
                         (mrti_bitset_has(&tag->store->present, index) || mrti_parent_has_tag(tag, index)),
                     "an inherited tag does not follow its hierarchy");
    return NULL;
}

static const char *validate_tags(const MrtiWorld *w)
{
    MRTI_EACH_INHERITED_TAG (tag, w)
        MRTI_PASS_ON(check_tag(w, tag));
    return NULL;
}

static void pass_tags_to_clones(MrtiCloning *c)
{
    MRTI_EACH_INHERITED_TAG (tag, c->dst)
        for (uint32_t i = 0; i < c->count; i++)
            mrti_tag_update(tag, c->clones[i]);
}

MRTI_DEFINE_STATE_PART(tag, NULL, copy_tags, NULL, NULL, NULL, validate_tags, NULL, NULL, pass_tags_to_clones)
