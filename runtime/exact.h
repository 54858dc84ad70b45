/* Included first by each file that does floating-point arithmetic, so that it rounds the same everywhere even
 * when the runtime is compiled with a user's flags. A fused multiply-add rounds once instead of twice. */
#ifndef MORTISE_EXACT_H
#define MORTISE_EXACT_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile the Mortise runtime without -ffast-math: it needs exact arithmetic. Your own code may use it."
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

#endif
