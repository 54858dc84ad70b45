#include "extras/save/digest.h"

#include "extras/save/format.h"

#define PRIME_1 0x9e3779b185ebca87u
#define PRIME_2 0xc2b2ae3d27d4eb4fu
#define PRIME_3 0x165667b19e3779f9u
#define PRIME_4 0x85ebca77c2b2ae63u
#define PRIME_5 0x27d4eb2f165667c5u

static inline uint64_t rotate_left(uint64_t bits, int count)
{
    return bits << count | bits >> (64 - count);
}

static inline uint64_t mix_word(uint64_t lane, uint64_t word)
{
    return rotate_left(lane + word * PRIME_2, 31) * PRIME_1;
}

MrtiDigest mrti_digest_begin(void)
{
    return (MrtiDigest){{PRIME_1 + PRIME_2, PRIME_2, 0, 0 - PRIME_1}, 0};
}

void mrti_digest_add(MrtiDigest *digest, const unsigned char *bytes, size_t size)
{
    uint64_t a = digest->lanes[0], b = digest->lanes[1], c = digest->lanes[2], d = digest->lanes[3];
    for (size_t at = 0; at < size; at += MRTI_STRIPE) {
        a = mix_word(a, mrti_decode(bytes + at, 8));
        b = mix_word(b, mrti_decode(bytes + at + 8, 8));
        c = mix_word(c, mrti_decode(bytes + at + 16, 8));
        d = mix_word(d, mrti_decode(bytes + at + 24, 8));
    }
    *digest = (MrtiDigest){{a, b, c, d}, digest->size + size};
}

static uint64_t merge_lanes(const uint64_t lanes[4])
{
    uint64_t hash = rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) + rotate_left(lanes[2], 12) +
                    rotate_left(lanes[3], 18);
    for (int i = 0; i < 4; i++)
        hash = (hash ^ mix_word(0, lanes[i])) * PRIME_1 + PRIME_4;
    return hash;
}

uint64_t mrti_digest_end(MrtiDigest digest, const unsigned char *bytes, size_t size)
{
    size_t at = size - size % MRTI_STRIPE;
    mrti_digest_add(&digest, bytes, at);
    uint64_t hash = (digest.size != 0 ? merge_lanes(digest.lanes) : PRIME_5) + digest.size + (size - at);
    for (; size - at >= 8; at += 8)
        hash = rotate_left(hash ^ mix_word(0, mrti_decode(bytes + at, 8)), 27) * PRIME_1 + PRIME_4;
    for (; size - at >= 4; at += 4)
        hash = rotate_left(hash ^ mrti_decode(bytes + at, 4) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    for (; at < size; at++)
        hash = rotate_left(hash ^ bytes[at] * PRIME_5, 11) * PRIME_1;
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}
