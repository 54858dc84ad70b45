/* The digest behind a world's hash and a save's checksum. It takes sixteen bytes with each multiplication, in
 * four independent lanes, and so keeps up with memory in plain C. The manual's page on the format defines it.
 */
#ifndef MORTISE_DIGEST_H
#define MORTISE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

enum { MRTI_STRIPE = 64 };

typedef struct MrtiDigest {
    uint64_t lanes[4];
    uint64_t size;
} MrtiDigest;

MrtiDigest mrti_digest_begin(void);
/// `size` is a multiple of MRTI_STRIPE.
void mrti_digest_add(MrtiDigest *digest, const unsigned char *bytes, size_t size);
/// The digest of what was added, followed by any number of last bytes.
uint64_t mrti_digest_end(MrtiDigest digest, const unsigned char *bytes, size_t size);

static inline uint64_t mrti_digest(const unsigned char *bytes, size_t size)
{
    return mrti_digest_end(mrti_digest_begin(), bytes, size);
}

#endif
