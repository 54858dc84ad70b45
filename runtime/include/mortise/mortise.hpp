/* Mortise for C++11 and later. Include it before or after any number of generated headers.
 *
 *     for (auto &it : game_moving_begin(w)) ...      whatever has a `next` call: it gives the C iterator
 *     for (auto &point : game_path_edit(w, e)) ...   a list, a pack or a slice: it gives each value
 *     std::unordered_set<MrtEntity> seen;            entities and pool keys have ==, != and std::hash
 */
#ifndef MORTISE_MORTISE_HPP
#define MORTISE_MORTISE_HPP

#include "internal/compiler.h"

MRTI_BEGIN_C_STYLE
#include "mortise.h"
MRTI_END_C_STYLE

extern "C++" {

#include <functional>

/* What serves loops is static, as the generated calls are, so a plugin never gets the program's copy for
 * another version of its schema. Range-`for` finds `begin` and `end` in the namespace of the C types. */

/// Internal. A position in a range-`for`. The test calls `next` and the step does nothing, as in the C loop,
/// so the compiler sees the same single call.
template <typename Loop, bool (*next)(Loop *)> struct MrtiCppStep {
    Loop &loop;
};

/// Internal. The three operators that range-`for` uses.
template <typename Loop, bool (*next)(Loop *)>
MRTI_INLINE bool operator!=(MrtiCppStep<Loop, next> step, MrtiCppStep<Loop, next>)
{
    return next(&step.loop);
}
template <typename Loop, bool (*next)(Loop *)> MRTI_INLINE Loop &operator*(MrtiCppStep<Loop, next> step)
{
    return step.loop;
}
template <typename Loop, bool (*next)(Loop *)> MRTI_INLINE void operator++(MrtiCppStep<Loop, next> &)
{
}

/// Internal. What range-`for` gives for a loop that its body can steer, as with skip_subtree(&it). It refers
/// to the iterator, so that `auto it` steers the loop as `auto &it` does. A copy of the iterator itself could
/// not, so that does not compile.
template <typename Loop> struct MrtiCppCurrent {
    explicit MrtiCppCurrent(Loop &loop) : entity(loop.entity), iterator(loop)
    {
    }
    Loop *operator&() const
    {
        return &iterator;
    }
    operator Loop &() const
    {
        return iterator;
    }
    operator Loop() const = delete; // Write `auto it` or `auto &it`.

    const MrtEntity &entity;
    Loop &iterator;
};
template <typename Walk> struct MrtiCppCurrentOfWalk : MrtiCppCurrent<Walk> {
    explicit MrtiCppCurrentOfWalk(Walk &walk) : MrtiCppCurrent<Walk>(walk), depth(walk.depth)
    {
    }

    const size_t &depth;
};

/// Internal. A position in such a loop.
template <typename Current, typename Loop, bool (*next)(Loop *)> struct MrtiCppSteeredStep {
    bool operator!=(const MrtiCppSteeredStep &)
    {
        return next(&current);
    }
    Current &operator*()
    {
        return current;
    }
    void operator++()
    {
    }

    Current current;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

/// Internal. An iterator type, and the call that advances it.
#define MRTI_CPP_LOOP(Loop, next)                                                                            \
    MRTI_INLINE MrtiCppStep<Loop, next> begin(Loop &loop)                                                    \
    {                                                                                                        \
        return {loop};                                                                                       \
    }                                                                                                        \
    MRTI_INLINE MrtiCppStep<Loop, next> end(Loop &loop)                                                      \
    {                                                                                                        \
        return {loop};                                                                                       \
    }

/// Internal. Likewise for a loop that its body can steer.
#define MRTI_CPP_STEERED(Current, Loop, next)                                                                \
    MRTI_INLINE MrtiCppSteeredStep<Current<Loop>, Loop, next> begin(Loop &loop)                              \
    {                                                                                                        \
        return {Current<Loop>(loop)};                                                                        \
    }                                                                                                        \
    MRTI_INLINE MrtiCppSteeredStep<Current<Loop>, Loop, next> end(Loop &loop)                                \
    {                                                                                                        \
        return begin(loop);                                                                                  \
    }
#define MRTI_CPP_WALK(Walk, next) MRTI_CPP_STEERED(MrtiCppCurrentOfWalk, Walk, next)

/// Internal. A struct of `values` and their `count`.
#define MRTI_CPP_ARRAY(Array)                                                                                \
    MRTI_INLINE decltype(Array::values) begin(const Array &array)                                            \
    {                                                                                                        \
        return array.values;                                                                                 \
    }                                                                                                        \
    MRTI_INLINE decltype(Array::values) end(const Array &array)                                              \
    {                                                                                                        \
        return array.values + array.count;                                                                   \
    }

/// Internal. A struct of an `index` and a `generation`.
#define MRTI_CPP_HANDLE(Handle)                                                                              \
    constexpr bool operator==(Handle a, Handle b) noexcept                                                   \
    {                                                                                                        \
        return a.index == b.index && a.generation == b.generation;                                           \
    }                                                                                                        \
    constexpr bool operator!=(Handle a, Handle b) noexcept                                                   \
    {                                                                                                        \
        return !(a == b);                                                                                    \
    }                                                                                                        \
    namespace std                                                                                            \
    {                                                                                                        \
    template <> struct hash<Handle> {                                                                        \
        size_t operator()(Handle handle) const noexcept                                                      \
        {                                                                                                    \
            return hash<uint64_t>()(uint64_t{handle.generation} << 32 | handle.index);                       \
        }                                                                                                    \
    };                                                                                                       \
    }

// NOLINTEND(bugprone-macro-parentheses)

MRTI_CPP_HANDLE(MrtEntity)
MRTI_CPP_STEERED(MrtiCppCurrent, MrtQuery, mrt_query_next)
MRTI_CPP_LOOP(MrtIter, mrt_iter_next)

/// Internal. What mrt::range returns.
template <typename Loop> struct MrtiCppRange {
    Loop loop;
};
template <typename Loop> MRTI_INLINE auto begin(MrtiCppRange<Loop> &range) -> decltype(begin(range.loop))
{
    return begin(range.loop);
}
template <typename Loop> MRTI_INLINE auto end(MrtiCppRange<Loop> &range) -> decltype(end(range.loop))
{
    return end(range.loop);
}

namespace mrt
{

/// Wraps a loop for range-`for`. Only a query of two types named Begin and End needs it, as C++ would take
/// the members `begin` and `end` of its iterator for functions.
template <typename Loop> MRTI_INLINE MrtiCppRange<Loop> range(Loop loop)
{
    return {loop};
}

} // namespace mrt
}

#include "internal/cplusplus.h"

#endif
