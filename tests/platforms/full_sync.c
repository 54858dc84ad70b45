/* Replaces a file as on Apple's systems, and prints each sync. The first F_FULLFSYNC fails with ERROR, unless
 * that is zero; ENOTSUP lasts. */
#include <errno.h>
#include <stdio.h>

#include "extras/save/file.h"

int __wrap_fcntl64(int descriptor, int command)
{
    static int calls;
    (void)descriptor;
    printf("%s ", command == F_FULLFSYNC ? "full" : "other");
    errno = calls++ == 0 || ERROR == ENOTSUP ? ERROR : 0;
    return errno != 0 ? -1 : 0;
}

int __wrap_fsync(int descriptor)
{
    (void)descriptor;
    printf("fsync ");
    return 0;
}

static void write_text(MrtiFile *file, void *context)
{
    (void)context;
    mrti_file_write(file, "text", 4);
}

int main(void)
{
    printf("%s", mrti_file_replace("synced", write_text, NULL) == 0 ? "saved" : "failed");
}
