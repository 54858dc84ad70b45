/* What every suite shares: a recorder of errors, assertions, and seeded random numbers. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "runner.h"

#include <mortise/mortise.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// ck_assert for hot loops: it writes to Check's pipe only when it fails.
#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *what);

/// Names the circumstances, such as a seed, in the message of any later `require` that fails.
void set_circumstances(const char *text);

/// The failures that a world reported and no test has claimed yet.
typedef struct Errors {
    int count;
    MrtStatus status; ///< Of the latest, as are the entity and the message.
    MrtEntity entity;
    char message[256];
} Errors;

extern Errors errors;

/// For MrtWorldDesc.on_error.
void record_error(const MrtError *error, void *context);

/// Whether exactly one error, of this status, was reported since the last claim; or none, for MRT_OK.
bool claim_error(MrtStatus status);

/// Asserts that a call returns a status and reports the same one.
#define assert_refused(call, status)                                                                         \
    do {                                                                                                     \
        ck_assert_int_eq(call, status);                                                                      \
        ck_assert(claim_error(status));                                                                      \
    } while (0)

/// Asserts the condition by which a call without a status shows failure, and the status that it reports.
#define assert_fails(condition, status)                                                                      \
    do {                                                                                                     \
        ck_assert(condition);                                                                                \
        ck_assert(claim_error(status));                                                                      \
    } while (0)

#define assert_ok(call) ck_assert_int_eq(call, MRT_OK)

/// Asserts that the latest error's message holds this text.
#define assert_said(text) ck_assert_msg(strstr(errors.message, text), "The message is: %s", errors.message)

void write_file(const char *path, const void *data, size_t size);

/// The same seed gives the same numbers on every platform.
typedef struct Random {
    uint64_t state;
} Random;

uint32_t random_below(Random *random, uint32_t bound);

#endif
