/* Saves as the fuzzer makes them. Nearly all end at the header or the checksum. */
#include "check_load.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    check_load(load_save, input, size);
    return 0;
}
