/* Saves as the fuzzer makes them. Nearly all end at the header or the checksum. */
#include "trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    put_on_trial(load_save, input, size);
    return 0;
}
