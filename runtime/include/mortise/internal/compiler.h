/* Internal. What C11 and C++11 spell differently, or leave to the compiler. */
#ifndef MORTISE_INTERNAL_COMPILER_H
#define MORTISE_INTERNAL_COMPILER_H

#include "../base.h"

// Between these two, casts and NULL draw none of the warnings that strict projects turn on.
#if defined(__GNUC__) && defined(__cplusplus)
#define MRTI_BEGIN_C_STYLE                                                                                   \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wcast-qual\"")                         \
        _Pragma("GCC diagnostic ignored \"-Wold-style-cast\"")                                               \
            _Pragma("GCC diagnostic ignored \"-Wzero-as-null-pointer-constant\"")
#define MRTI_END_C_STYLE _Pragma("GCC diagnostic pop")
#elif defined(__GNUC__)
#define MRTI_BEGIN_C_STYLE _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wcast-qual\"")
#define MRTI_END_C_STYLE _Pragma("GCC diagnostic pop")
#else
#define MRTI_BEGIN_C_STYLE
#define MRTI_END_C_STYLE
#endif

MRTI_BEGIN_C_STYLE

// MRTI_MASK hands some ids, as an array and its length, to a schema's mask_from call.
#ifdef __cplusplus
#define MRTI_ALIGNAS(alignment) alignas(alignment)
#define MRTI_ALIGNOF(type) alignof(type)
#define MRTI_NO_IDS nullptr
#define MRTI_MASK(from, ...) mrti_mask_from(from, {__VA_ARGS__})

extern "C++" template <typename From, size_t count>
auto mrti_mask_from(From *from, const MrtId (&ids)[count]) -> decltype(from(ids, count))
{
    return from(ids, count);
}
#else
#define MRTI_ALIGNAS(alignment) _Alignas(alignment)
#define MRTI_ALIGNOF(type) _Alignof(type)
#define MRTI_NO_IDS NULL
#define MRTI_MASK(from, ...)                                                                                 \
    from((const MrtId[]){__VA_ARGS__}, sizeof((const MrtId[]){__VA_ARGS__}) / sizeof(MrtId))
#endif

// MRTI_INLINE helpers take constant sizes, flags and terms, and are only fast once those are folded in.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define MRTI_INLINE static inline __attribute__((always_inline))
#elif defined(_MSC_VER)
#define MRTI_INLINE static __forceinline
#else
#define MRTI_INLINE static inline
#endif

// MRTI_NOINLINE keeps a general path out of line, where its registers cost the fast path nothing.
// MRTI_COLD code seldom runs, so it is compiled for size.
// The bit searches need a word that is not zero. The *_shared calls are relaxed atomics, for the few words
// that the tasks of a parallel loop may all write.
#if defined(__GNUC__) || defined(__clang__)

#define MRTI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MRTI_PREFETCH(address) __builtin_prefetch(address)
#define MRTI_PURE __attribute__((pure))
#define MRTI_NOINLINE __attribute__((noinline))
#define MRTI_COLD __attribute__((cold))

static inline uint32_t mrti_lowest_bit(uint64_t word)
{
    return (uint32_t)__builtin_ctzll(word);
}

static inline uint32_t mrti_highest_bit(uint64_t word)
{
    return 63 - (uint32_t)__builtin_clzll(word);
}

static inline uint64_t mrti_load_shared(const uint64_t *word)
{
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

static inline void mrti_store_shared(uint64_t *word, uint64_t value)
{
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}

static inline void mrti_or_shared(uint64_t *word, uint64_t bits)
{
    __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
}

/// Adds one, and returns the count from before.
static inline uint64_t mrti_count_shared(uint64_t *count)
{
    return __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

#elif defined(_MSC_VER) && defined(_WIN64)

#include <intrin.h>

#define MRTI_UNLIKELY(condition) (condition)
#define MRTI_PREFETCH(address) ((void)(address))
#define MRTI_PURE
#define MRTI_NOINLINE __declspec(noinline)
#define MRTI_COLD

static inline uint32_t mrti_lowest_bit(uint64_t word)
{
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return bit;
}

static inline uint32_t mrti_highest_bit(uint64_t word)
{
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return bit;
}

static inline uint64_t mrti_load_shared(const uint64_t *word)
{
    return *(const volatile uint64_t *)word;
}

static inline void mrti_store_shared(uint64_t *word, uint64_t value)
{
    *(volatile uint64_t *)word = value;
}

static inline void mrti_or_shared(uint64_t *word, uint64_t bits)
{
    _InterlockedOr64((volatile __int64 *)word, (__int64)bits);
}

static inline uint64_t mrti_count_shared(uint64_t *count)
{
    return (uint64_t)_InterlockedExchangeAdd64((volatile __int64 *)count, 1);
}

#else
#error "Mortise needs gcc, clang or 64-bit MSVC"
#endif

MRTI_END_C_STYLE

#endif
