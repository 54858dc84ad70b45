/* Saves whose stated size and checksum are made right, so that the checks behind them are reached. */
#include "check_load.h"
#include "extras/load/format1.h"
#include "extras/save/digest.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    if (size < 1 + MRTI_HEADER_SIZE + MRTI_CHECKSUM_SIZE)
        return 0;
    unsigned char *sealed = memcpy(malloc(size), input, size), *save = sealed + 1;
    size_t end = size - 1 - MRTI_CHECKSUM_SIZE;
    mrti_encode(save + MRTI_MAGIC_SIZE + 4, size - 1, 8);
    mrti_encode(save + end, (save[MRTI_MAGIC_SIZE] == 1 ? mrti_format1_checksum : mrti_digest)(save, end),
                MRTI_CHECKSUM_SIZE);
    check_load(load_save, sealed, size);
    free(sealed);
    return 0;
}
