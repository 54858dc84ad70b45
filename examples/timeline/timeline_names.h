/* Ties timeline.c to a schema that imports timeline.ecs. To reuse the timeline, change only this file. */
#ifndef TIMELINE_NAMES_H
#define TIMELINE_NAMES_H

#include "show.h"

#define ECS(name) show_##name
#define ECS_TYPE(Name) Show##Name
#define ECS_MASK(NAME) SHOW_MASK(SHOW_ID_##NAME)

#endif
