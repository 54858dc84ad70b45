#include "check_load.h"

#include <stdio.h>

#include "base/report.h"

void check_load(Load *load, const uint8_t *input, size_t size)
{
    if (size == 0)
        return;
    MrtiWorld *w = create_world(input[0]);
    watch_hooks(w);
    populate(w, 1, 8);
    uint64_t hash = begin_trial(w);
    MrtStatus status = load(w, input[0], input + 1, size - 1);
    if (status == MRT_OK) {
        require(reports.count == 0);
        require_valid(w);
        require_usable(w);
    } else {
        require(status == MRT_DAMAGED || status == MRT_INVALID || status == MRT_FULL ||
                status == MRT_TOO_NEW || status == MRT_TAKEN);
        require_refusal(w, status, hash);
    }
    require_valid(w);
    mrti_world_destroy(w);
}

static void check_drop(const MrtDrop *drop, void *context)
{
    (void)context;
    char type[256];
    (void)snprintf(type, sizeof type, "%s", drop->type);
    mrti_clean_line(type);
    require(strncmp(drop->message, type, strlen(type)) == 0 && !strchr(drop->message, '\n'));
}

MrtStatus load_save(MrtiWorld *w, unsigned choice, const unsigned char *file, size_t size)
{
    (void)choice;
    return mrti_world_load_with(w, &(MrtLoadDesc){.data = file, .size = size, .on_drop = check_drop},
                                every_state_part, every_load_part);
}
