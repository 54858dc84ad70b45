/* What must hold of any load, whatever the file. */
#ifndef TESTS_FUZZ_CHECK_LOAD_H
#define TESTS_FUZZ_CHECK_LOAD_H

#include "checks.h"

typedef MrtStatus Load(MrtiWorld *w, unsigned choice, const unsigned char *file, size_t size);

/// Loads an input into a populated world, and aborts unless all of this holds. A refusal is reported once,
/// runs no hook and leaves the hash. An accepted world is valid, survives a save and a load, and can be used.
/// Each value's `added` and `removed` hooks run once.
void check_load(Load *load, const uint8_t *input, size_t size);

Load load_save;

#endif
