#include "text.h"

#include <stdarg.h>
#include <stdio.h>

namespace mrti_inspector
{

size_t bounded_length(const char *text, size_t most)
{
    size_t length = 0;
    while (length < most && text[length] != '\0')
        length++;
    return length;
}

Line &Line::add(const char *more, size_t most)
{
    size_t room = sizeof text - 1 - length, added = bounded_length(more, smaller(most, room + 1));
    if (added > room)
        for (added = room; added > 0 && (more[added] & 0xC0) == 0x80;)
            added--;
    for (size_t i = 0; i < added; i++)
        text[length++] = static_cast<unsigned char>(more[i]) < ' ' ? ' ' : more[i];
    text[length] = '\0';
    return *this;
}

Line &Line::format(const char *format, ...)
{
    char more[sizeof text + 1];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(more, sizeof more, format, arguments);
    va_end(arguments);
    return add(more);
}

Line &Line::add_count(uint64_t count)
{
    unsigned last = static_cast<unsigned>(count % 1000);
    return count < 1000 ? format("%u", last) : add_count(count / 1000).format(",%03u", last);
}

Line &Line::add_bytes(size_t bytes)
{
    if (bytes < 1024)
        return format("%u B", static_cast<unsigned>(bytes));
    double amount = static_cast<double>(bytes) / 1024;
    const char *prefix = "KMG";
    for (; amount >= 1024 && prefix[1] != '\0'; prefix++)
        amount /= 1024;
    return format("%.*f %ciB", amount < 100 ? 1 : 0, amount, *prefix);
}

void Line::truncate(size_t kept)
{
    length = kept;
    text[length] = '\0';
}

bool Text::assign(const char *text, size_t length)
{
    if (!reserve(length + 1))
        return false;
    memcpy(items, text, length);
    items[length] = '\0';
    return true;
}

bool Text::assign(const char *text)
{
    return assign(text, strlen(text));
}

char *Text::take()
{
    char *text = items;
    items = nullptr;
    room = 0;
    return text;
}

static int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool contains(const char *text, const char *part)
{
    for (;; text++) {
        size_t same = 0;
        while (part[same] != '\0' && lower_case(text[same]) == lower_case(part[same]))
            same++;
        if (part[same] == '\0' || text[same] == '\0')
            return part[same] == '\0';
    }
}

} // namespace mrti_inspector
