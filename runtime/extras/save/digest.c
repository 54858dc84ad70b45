#include "extras/save/digest.h"

#include "extras/save/format.h"

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

// The first 64 bits of the fractions of the square roots of 2, 3, 5 and 7, made odd.
static const uint64_t keys[4] = {0x6a09e667f3bcc909u, 0xbb67ae8584caa73bu, 0x3c6ef372fe94f82bu,
                                 0xa54ff53a5f1d36f1u};

// The two halves of the 128-bit product, XORed.
static inline uint64_t folded_product(uint64_t a, uint64_t b)
{
#if defined(__SIZEOF_INT128__)
    // gcc passes a product through the stack if both of its halves are used.
    return a * b ^ (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
#elif defined(_MSC_VER) && !defined(__clang__)
    return a * b ^ __umulh(a, b);
#else
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    return a * b ^ (a_high * b_high + (middle >> 32) + (((uint32_t)middle + a_low * b_high) >> 32));
#endif
}

// Adding the factors keeps either from being lost when the other is zero.
static inline uint64_t mix_pair(uint64_t a, uint64_t b)
{
    return folded_product(a, b) + a + b;
}

static inline uint64_t mix_lane(uint64_t lane, const unsigned char *stripe, size_t number)
{
    return mix_pair(mrti_decode(stripe + 16 * number, 8) ^ keys[number],
                    mrti_decode(stripe + 16 * number + 8, 8) ^ lane);
}

MrtiDigest mrti_digest_begin(void)
{
    return (MrtiDigest){{keys[3], keys[2], keys[1], keys[0]}, 0};
}

void mrti_digest_add(MrtiDigest *digest, const unsigned char *bytes, size_t size)
{
    uint64_t a = digest->lanes[0], b = digest->lanes[1], c = digest->lanes[2], d = digest->lanes[3];
    for (size_t at = 0; at < size; at += MRTI_STRIPE) {
        a = mix_lane(a, bytes + at, 0);
        b = mix_lane(b, bytes + at, 1);
        c = mix_lane(c, bytes + at, 2);
        d = mix_lane(d, bytes + at, 3);
    }
    *digest = (MrtiDigest){{a, b, c, d}, digest->size + size};
}

uint64_t mrti_digest_end(MrtiDigest digest, const unsigned char *bytes, size_t size)
{
    uint64_t hash = digest.size + size;
    unsigned char last[MRTI_STRIPE] = {0};
    memcpy(last, bytes + (size - size % MRTI_STRIPE), size % MRTI_STRIPE);
    mrti_digest_add(&digest, bytes, size - size % MRTI_STRIPE);
    mrti_digest_add(&digest, last, sizeof last);
    for (size_t i = 0; i < 4; i++)
        hash = mix_pair(digest.lanes[i], hash ^ keys[i]);
    return hash;
}
