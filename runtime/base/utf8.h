/* Decoding UTF-8. */
#ifndef MORTISE_UTF8_H
#define MORTISE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/// Decodes the character that starts `length` bytes, at least one, and returns its size. Returns zero for a
/// sequence that is cut short, overlong, a surrogate or past U+10FFFF. It reads nothing past a zero byte.
static inline size_t mrti_utf8_decode(const char *text, size_t length, uint32_t *character)
{
    const unsigned char *bytes = (const unsigned char *)text;
    unsigned lead = *character = bytes[0];
    if (lead < 0x80)
        return 1;
    size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || size > length)
        return 0;
    uint32_t code = lead & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    *character = code;
    uint32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80;
    return code < least || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? 0 : size;
}

#endif
