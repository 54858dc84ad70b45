/* Included first by each file that does floating-point arithmetic, so that it rounds the same everywhere even
 * when the runtime is compiled with a user's flags. A fused multiply-add rounds once instead of twice, and
 * fast math reorders sums and assumes that there is no NaN. What no pragma prevents, mrti_arithmetic_is_exact
 * finds when a world is created. */
#ifndef MORTISE_EXACT_H
#define MORTISE_EXACT_H

#if defined(__clang__)

#if (defined(__FAST_MATH__) || __FINITE_MATH_ONLY__) && defined(__aarch64__) && __clang_major__ >= 20
// It accepts the pragmas below, and fuses all the same.
#error                                                                                                       \
    "Compile the Mortise runtime with -fno-fast-math: it needs exact arithmetic. Your own code may use fast math."
#endif

// After -ffast-math -fno-finite-math-only, the only trace of fast math is that it turned errno off.
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ ||                                                        \
    (defined(__x86_64__) && defined(__FMA__) && defined(__NO_MATH_ERRNO__) && defined(__linux__))
// Fast math makes the back end fuse whatever the pragmas say, except operations that may trap. Which targets
// have this pragma depends on clang's version, and it only warns on the others.
#pragma clang diagnostic push
#pragma clang diagnostic error "-Wignored-pragmas"
#pragma float_control(precise, on) // If this fails, compile the Mortise runtime with -fno-fast-math.
#pragma clang fp exceptions(maytrap)
#pragma clang diagnostic pop
#elif defined(__x86_64__)
#pragma float_control(precise, on) // No macro tells of -funsafe-math-optimizations.
#endif
#pragma STDC FP_CONTRACT OFF

#elif defined(__GNUC__)

#if __FINITE_MATH_ONLY__ && (defined(__x86_64__) || defined(__i386__))
// On x86, gcc goes on comparing as if there were no NaN whatever a pragma says, target("ieee-fp") included.
#error "Add -fno-finite-math-only after -Ofast or -ffast-math: the Mortise runtime must be able to see a NaN."
#endif
// Each part of fast math is named, since one that was asked for by name outlasts "no-fast-math".
#pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations", "no-associative-math")
#pragma GCC optimize("no-reciprocal-math", "no-finite-math-only", "signed-zeros")

#elif defined(_MSC_VER)

#pragma float_control(precise, on)
#pragma fp_contract(off)

#elif defined(__FAST_MATH__)
#error "Compile the Mortise runtime without fast math: it needs exact arithmetic. Your own code may use it."
#endif

#endif
