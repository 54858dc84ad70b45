#include "support.h"

#include <stdio.h>
#include <stdlib.h>

Errors errors;
static const char *circumstances = "";

void set_circumstances(const char *text)
{
    circumstances = text;
}

void fail_at(const char *file, int line, const char *what)
{
    ck_abort_msg("%s:%d: '%s' does not hold. %s", file, line, what, circumstances);
    abort();
}

void record_error(const MrtError *error, void *context)
{
    (void)context;
    require(error->status != MRT_OK && error->message && error->message[0] != '\0');
    errors.count++;
    errors.status = error->status;
    errors.entity = error->entity;
    (void)snprintf(errors.message, sizeof errors.message, "%s", error->message);
}

bool claim_error(MrtStatus status)
{
    int count = errors.count;
    errors.count = 0;
    return status == MRT_OK ? count == 0 : count == 1 && errors.status == status;
}

uint32_t random_below(Random *random, uint32_t bound)
{
    // A linear congruential step. Only its high bits are good, so they are the ones scaled to the bound.
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(((random->state >> 32) * bound) >> 32);
}

void write_file(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}
