#include "extras/fields/live.h"

size_t mrt_field_live_count(const MrtField *field, const void *holder)
{
    if (!field || !holder || !mrti_is_selected(field, holder))
        return 0;
    if (!field->counter)
        return field->count;
    return field->count / field->dimensions[0] * mrti_live_length(field, holder);
}

bool mrt_text_copy(char *to, size_t size, const char *from)
{
    if (!to || size == 0)
        return false;
    from = from ? from : "";
    size_t length = 0;
    while (length < size && from[length] != '\0')
        length++;
    bool fits = length < size;
    length = fits ? length : mrti_cut_length(from, size);
    memmove(to, from, length);
    to[length] = '\0';
    return fits;
}
