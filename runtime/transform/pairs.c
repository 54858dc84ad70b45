/* Composing two trs3 values at a time on x86 processors that have AVX, one in each half of a 256-bit vector.
 * The operations are those of mrti_compose_trs3, and so are the bits. */
#include "base/exact.h"

#include "maths/compose.h"
#include "transform/kinds.h"

// On Windows gcc does not align the stack for these vectors.
#if defined(__x86_64__) && defined(__SSE2__) && !defined(_WIN32) && (defined(__clang__) || __GNUC__ >= 12)

#define WITH_AVX __attribute__((target("avx")))

typedef float PairLanes __attribute__((vector_size(32)));
typedef uint32_t PairLaneBits __attribute__((vector_size(32)));

#define PICK_IN_BOTH(v, a, b, c, d)                                                                          \
    __builtin_shufflevector(v, v, a, b, c, d, 4 + (a), 4 + (b), 4 + (c), 4 + (d))

WITH_AVX MRTI_INLINE PairLanes load_pair(const MrtTrs3 *const values[2], size_t offset)
{
    MrtiLanes low = mrti_load_lanes(values[0], offset), high = mrti_load_lanes(values[1], offset);
#if defined(__clang__)
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#else
    return __builtin_ia32_vinsertf128_ps256(__builtin_ia32_ps256_ps(low), high, 1);
#endif
}

WITH_AVX MRTI_INLINE void store_pair(MrtTrs3 *const values[2], size_t offset, PairLanes lanes)
{
    mrti_store_lanes(values[0], offset, __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3));
#if defined(__clang__)
    mrti_store_lanes(values[1], offset, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7));
#else
    mrti_store_lanes(values[1], offset, __builtin_ia32_vextractf128_ps256(lanes, 1));
#endif
}

WITH_AVX MRTI_INLINE void compose_pair(MrtTrs3 *const out[2], const MrtTrs3 *const parent[2],
                                       const MrtTrs3 *const local[2])
{
    const PairLaneBits sign_of_w = {0, 0, 0, 0x80000000u, 0, 0, 0, 0x80000000u};
    MRTI_COMPOSE_LANES(PairLanes, PairLaneBits, load_pair, store_pair, PICK_IN_BOTH);
}

WITH_AVX static void compose_in_pairs(const MrtiTransform *t, MrtiBatch batch)
{
    MrtTrs3 *worlds = (MrtTrs3 *)(void *)t->worlds;
    const MrtTrs3 *locals = (const MrtTrs3 *)(const void *)t->store->values;
    const uint32_t *sources = t->sources;
    size_t ahead = batch.next_chunk * sizeof(MrtTrs3), stride = ahead != 0 ? 2 * sizeof(MrtTrs3) : 0;
    for (const uint32_t *next = batch.indexes, *end = next + batch.count; next != end;) {
        size_t a = *next++;
        if (MRTI_UNLIKELY(sources[a] == MRTI_NONE)) {
            worlds[a] = locals[a];
        } else if (MRTI_UNLIKELY(next == end || sources[*next] == MRTI_NONE || sources[*next] == a)) {
            mrti_compose_trs3(worlds + a, worlds + sources[a], locals + a);
        } else {
            size_t b = *next++;
            MRTI_PREFETCH((const char *)locals + ahead);
            MRTI_PREFETCH((const char *)worlds + ahead);
            ahead += stride;
            compose_pair((MrtTrs3 *[]){worlds + a, worlds + b},
                         (const MrtTrs3 *[]){worlds + sources[a], worlds + sources[b]},
                         (const MrtTrs3 *[]){locals + a, locals + b});
        }
    }
    __builtin_ia32_vzeroupper(); // gcc leaves this out below -O2, and the caller's SSE code would then be
                                 // slow.
}

// __builtin_cpu_supports needs a library that not every toolchain links, and a schema named cpuid.ecs would
// hide <cpuid.h>.
static bool has_avx(void)
{
    enum { HAS_XGETBV = 1 << 27, HAS_AVX = 1 << 28, SAVES_XMM_AND_YMM = 6 };
    unsigned a, b, c, d;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(1), "c"(0));
    if (!(c & HAS_AVX) || !(c & HAS_XGETBV))
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & SAVES_XMM_AND_YMM) == SAVES_XMM_AND_YMM;
}

MrtiCompose *mrti_trs3_pair_composer(void)
{
    return has_avx() ? compose_in_pairs : NULL;
}

#else

MrtiCompose *mrti_trs3_pair_composer(void)
{
    return NULL;
}

#endif
