/* Fields set from text. An input is the choice of a world, a type's id, a path, a zero byte and the text. */
#include "checks.h"
#include "text_subject.h"

// In a block of its own, so that a read past the terminator is caught.
static char *terminated(const uint8_t *bytes, size_t length)
{
    char *text = calloc(length + 1, 1);
    require(text);
    return memcpy(text, bytes, length);
}

static void require_text_to_change_nothing(TextSubject subject, const char *path)
{
    uint64_t hash = begin_trial((MrtiWorld *)subject.world);
    size_t length = get_text(subject, path, NULL, 0);
    char *text = malloc(length + 1);
    require(text && get_text(subject, path, text, length + 1) == length && strlen(text) == length);
    require(set_text(subject, path, text) == MRT_OK && reports.count == 0);
    require(hash_of((MrtiWorld *)subject.world) == hash);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    const uint8_t *zero = size > 2 ? memchr(input + 2, 0, size - 2) : NULL;
    if (!zero)
        return 0;
    char *path = terminated(input + 2, (size_t)(zero - input - 2));
    char *text = terminated(zero + 1, (size_t)(input + size - zero - 1));
    MrtiWorld *w = create_world(input[0]);
    watch_hooks(w);
    require(mrt_world_sync((MrtWorld *)w, (const MrtWorld *)world_at(input[0], TEXT_STAGE)) == MRT_OK);
    TextSubject subject = first_subject(w, input[1]);
    uint64_t hash = begin_trial(w);
    MrtStatus status = set_text(subject, path, text);
    if (status == MRT_OK) {
        require(reports.count == 0);
        require_text_to_change_nothing(subject, path);
    } else {
        require_refusal(w, status, hash);
    }
    require_valid(w);
    mrti_world_destroy(w);
    free(text);
    free(path);
    return 0;
}
