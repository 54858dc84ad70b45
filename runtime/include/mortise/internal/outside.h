/* Internal. Assertions that a schema's `extern` lines match the C types. Only a generated source includes it.
 */
#ifndef MORTISE_INTERNAL_OUTSIDE_H
#define MORTISE_INTERNAL_OUTSIDE_H

#include "../base.h"

// A type that is described only by its layout may nest its numbers in any way, so its initialisers have no
// inner braces. C cannot name the types of those numbers either, but gcc and clang know when a constant does
// not fit one.
#ifdef __GNUC__
#define MRTI_BEGIN_OUTSIDE_TYPES                                                                             \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"")                    \
        _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")
#define MRTI_BEGIN_EXACT_CONVERSIONS                                                                         \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wconversion\"")                          \
        _Pragma("GCC diagnostic error \"-Wfloat-conversion\"")                                               \
            _Pragma("GCC diagnostic error \"-Wsign-conversion\"")                                            \
                _Pragma("GCC diagnostic error \"-Wint-conversion\"")
#define MRTI_END_OUTSIDE_TYPES _Pragma("GCC diagnostic pop")
#define MRTI_UNUSED __attribute__((unused))
// An array has no names to check, so the built-in type stands in for it.
#define MRTI_W_IS_LAST(Type, Layout, Element)                                                                \
    (offsetof(__typeof__(*_Generic((Type *)0, Element(*)[4]                                                  \
                                   : (Layout *)0, default                                                    \
                                   : (Type *)0)),                                                            \
              w) == offsetof(Layout, w))
#else
#define MRTI_BEGIN_OUTSIDE_TYPES
#define MRTI_BEGIN_EXACT_CONVERSIONS
#define MRTI_END_OUTSIDE_TYPES
#define MRTI_UNUSED
#define MRTI_W_IS_LAST(Type, Layout, Element) 1
#endif
#define MRTI_END_EXACT_CONVERSIONS MRTI_END_OUTSIDE_TYPES

// clang-format off
enum { MRTI_NO_NUMBER, MRTI_BOOL_CLASS, MRTI_CHAR_CLASS, MRTI_FLOAT_CLASS, MRTI_INT_CLASS, MRTI_UINT_CLASS };
#define MRTI_NUMBER_CLASS(pointer)                                                                           \
    _Generic(pointer, bool *: MRTI_BOOL_CLASS, char *: MRTI_CHAR_CLASS,                                      \
             float *: MRTI_FLOAT_CLASS, double *: MRTI_FLOAT_CLASS, long double *: MRTI_FLOAT_CLASS,         \
             signed char *: MRTI_INT_CLASS, short *: MRTI_INT_CLASS, int *: MRTI_INT_CLASS,                  \
             long *: MRTI_INT_CLASS, long long *: MRTI_INT_CLASS,                                            \
             unsigned char *: MRTI_UINT_CLASS, unsigned short *: MRTI_UINT_CLASS, unsigned *: MRTI_UINT_CLASS, \
             unsigned long *: MRTI_UINT_CLASS, unsigned long long *: MRTI_UINT_CLASS, default: MRTI_NO_NUMBER)

// The compiler chooses an enum's sign, so either will do. An enum is compatible with its integer type, but
// unlike that type with no other enum.
enum MrtiUnsignedEnum { MRTI_UNSIGNED_ENUM };
enum MrtiSignedEnum { MRTI_SIGNED_ENUM = -1 };
#define MRTI_IS_ENUM(pointer)                                                                                \
    (_Generic(pointer, int *: 1, unsigned *: 1, default: 0) &&                                               \
     _Generic(pointer, enum MrtiUnsignedEnum *: 0, default: 1) &&                                            \
     _Generic(pointer, enum MrtiSignedEnum *: 0, default: 1))
// NOLINTNEXTLINE(bugprone-macro-parentheses): the second argument is a type.
#define MRTI_HAS_TYPE(pointer, Pointer) _Generic(pointer, Pointer: 1, default: 0)
// clang-format on

#define MRTI_IS_INTEGER(pointer) (MRTI_NUMBER_CLASS(pointer) >= MRTI_INT_CLASS)
#define MRTI_SAME_NUMBER(a, b)                                                                               \
    (sizeof *(a) == sizeof *(b) &&                                                                           \
     (MRTI_NUMBER_CLASS(a) == MRTI_NUMBER_CLASS(b) ||                                                        \
      (MRTI_IS_INTEGER(a) && MRTI_IS_INTEGER(b) && (MRTI_IS_ENUM(a) || MRTI_IS_ENUM(b)))))

// Whether these initialisers leave no member of the type out: one more would then start a second element.
#define MRTI_FILLS(Type, ...)                                                                                \
    (sizeof((Type[]){__VA_ARGS__}) == sizeof(Type) && sizeof((Type[]){__VA_ARGS__, 0}) == 2 * sizeof(Type))

/* ---- extern Type { members }, where Described is a struct of those members ---- */

#define MRTI_ASSERT_PLACE(Type, Described, member)                                                           \
    _Static_assert(offsetof(Type, member) == offsetof(Described, member),                                    \
                   "the schema omits or reorders members of " #Type " before " #member)
#define MRTI_ASSERT_MEMBER(Type, Described, member, Pointer)                                                 \
    _Static_assert(MRTI_HAS_TYPE(&((Type *)0)->member, Pointer),                                             \
                   "the schema gives the wrong type for " #Type "." #member);                                \
    MRTI_ASSERT_PLACE(Type, Described, member)
#define MRTI_ASSERT_INTEGER_MEMBER(Type, Described, member, Integer)                                         \
    _Static_assert(MRTI_SAME_NUMBER(&((Type *)0)->member, (Integer *)0),                                     \
                   "the schema gives the wrong type for " #Type "." #member);                                \
    MRTI_ASSERT_PLACE(Type, Described, member)

// A type that is aligned for SIMD may have more padding than its members need.
#define MRTI_ASSERT_STRUCT_SIZE(Type, Described)                                                             \
    _Static_assert(sizeof(Type) - sizeof(Described) < (_Alignof(Type) >= 16 ? _Alignof(Type) : 1),           \
                   "the schema's members do not add up to the size of " #Type)
#define MRTI_ASSERT_NO_OTHER_MEMBER(Type, ...)                                                               \
    _Static_assert(MRTI_FILLS(Type, __VA_ARGS__), "the schema omits a member of " #Type)

/* ---- extern Type { values } ---- */

#define MRTI_ASSERT_ENUM(Type)                                                                               \
    _Static_assert(MRTI_IS_INTEGER((Type *)0) && sizeof(Type) == sizeof(int),                                \
                   "the schema lists values for " #Type ", which is not an enum of the size of an int")
#define MRTI_ASSERT_ENUM_VALUE(name, number)                                                                 \
    _Static_assert((long long)(name) == (number), "the schema gives the wrong number for " #name)

/* ---- extern Type : Layout; ---- */

#define MRTI_ASSERT_SAME_TYPE(Type, Pointer)                                                                 \
    _Static_assert(MRTI_HAS_TYPE((Type *)0, Pointer), "the schema gives the wrong type for " #Type)
// The last arguments are a zero for each number of the layout.
#define MRTI_ASSERT_LAYOUT(Type, Layout, Element, ...)                                                       \
    _Static_assert(sizeof(Type) == sizeof(Layout) && MRTI_FILLS(Type, __VA_ARGS__) &&                        \
                       (!MRTI_NUMBER_CLASS((Type *)0) || MRTI_SAME_NUMBER((Type *)0, (Element *)0)),         \
                   "the schema gives the wrong layout for " #Type ": it is not that of " #Layout)
#define MRTI_ASSERT_QUATERNION(Type, Layout, Element)                                                        \
    _Static_assert(MRTI_W_IS_LAST(Type, Layout, Element),                                                    \
                   "the schema gives the wrong layout for " #Type ": w is not its last member")

#endif
