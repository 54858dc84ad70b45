/* What a feature does in a scene. Each defines this part in its scene.c. */
#ifndef MORTISE_JSON_PART_H
#define MORTISE_JSON_PART_H

#include "json/reader.h"
#include "json/writer.h"

typedef struct MrtiScenePart {
    /// Reads its keys of every entity into the side world, whose entities have their values by now.
    bool (*read)(MrtiSceneReader *r);
    /// Marks what an entity's keys will refer to by label. It may be NULL.
    void (*find_references)(MrtiSceneWriter *s, uint32_t index);
    /// Writes its keys of an entity, or else its keys of the whole scene. Either may be NULL.
    void (*write)(MrtiSceneWriter *s, uint32_t index);
    void (*write_section)(MrtiSceneWriter *s);
} MrtiScenePart;

/// These define mrti_<name>_scene_part. Leaving a member out does not compile.
#define MRTI_DEFINE_SCENE_PART(name, read, find_references, write)                                           \
    MRTI_SCENE_PART_OF(name, read, find_references, write, NULL)
#define MRTI_DEFINE_SCENE_SECTION(name, read, find_references, write_section)                                \
    MRTI_SCENE_PART_OF(name, read, find_references, NULL, write_section)
#define MRTI_SCENE_PART_OF(name, read, find_references, write, write_section)                                \
    const MrtiScenePart *mrti_##name##_scene_part(void)                                                      \
    {                                                                                                        \
        static const MrtiScenePart part = {read, find_references, write, write_section};                     \
        return &part;                                                                                        \
    }

#endif
