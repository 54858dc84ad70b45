#include "base/posix.h"

#include "extras/save/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { PATH_SIZE = 4096, SUFFIX_SIZE = 32, MAX_TRANSFER = 1 << 30 };

static int last_error(void)
{
    return errno != 0 ? errno : EIO;
}

// Makes a call, which returns -1 on failure, until no signal interrupts it.
#define RETRY(result, call)                                                                                  \
    do                                                                                                       \
        (result) = (call);                                                                                   \
    while ((result) == -1 && errno == EINTR)

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

typedef struct _stat64 FileInfo;

typedef struct WidePath {
    wchar_t text[PATH_SIZE + SUFFIX_SIZE];
} WidePath;

// A path that is not UTF-8 becomes the empty one, which names no file.
static const wchar_t *widen(const char *path, WidePath *wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_SIZE + SUFFIX_SIZE)
               ? wide->text
               : L"";
}

static bool look_at(const char *path, FileInfo *info)
{
    WidePath wide;
    return _wstat64(widen(path, &wide), info) == 0;
}

static int open_descriptor(const char *path, bool create, const FileInfo *old)
{
    (void)old;
    WidePath wide;
    int flags = create ? _O_WRONLY | _O_CREAT | _O_EXCL : _O_RDONLY;
    return _wopen(widen(path, &wide), flags | _O_BINARY, _S_IREAD | _S_IWRITE);
}

static ptrdiff_t read_some(int descriptor, void *bytes, size_t size)
{
    return _read(descriptor, bytes, (unsigned)size);
}

static ptrdiff_t write_some(int descriptor, const void *bytes, size_t size)
{
    return _write(descriptor, bytes, (unsigned)size);
}

static bool close_descriptor(int descriptor)
{
    return _close(descriptor) == 0;
}

static const char *follow_links(const char *path, char resolved[PATH_SIZE])
{
    (void)resolved;
    return path;
}

static bool sync_file(int descriptor, const FileInfo *old)
{
    (void)old;
    return _commit(descriptor) == 0;
}

static bool move_over(char *temporary, const char *path)
{
    WidePath from, to;
    errno = EACCES;
    return MoveFileExW(widen(temporary, &from), widen(path, &to),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void discard(const char *path)
{
    WidePath wide;
    _wremove(widen(path, &wide));
}

#else

#include <stdlib.h>
#include <unistd.h>

typedef struct stat FileInfo;

static bool look_at(const char *path, FileInfo *info)
{
    int result;
    RETRY(result, stat(path, info));
    return result == 0;
}

// A new file is never open to more people than the old one, even if a crash leaves it behind.
static int open_descriptor(const char *path, bool create, const FileInfo *old)
{
    int flags = create ? O_WRONLY | O_CREAT | O_EXCL : O_RDONLY, descriptor;
    RETRY(descriptor, open(path, flags | O_CLOEXEC, old ? old->st_mode & 0777 : 0666));
    return descriptor;
}

static ptrdiff_t read_some(int descriptor, void *bytes, size_t size)
{
    return read(descriptor, bytes, size);
}

static ptrdiff_t write_some(int descriptor, const void *bytes, size_t size)
{
    return write(descriptor, bytes, size);
}

// An interrupted close has freed the descriptor, which another thread may have by now, so it is not repeated.
// It loses nothing, since what was written has been synced.
static bool close_descriptor(int descriptor)
{
    return close(descriptor) == 0 || errno == EINTR;
}

// Renaming over a symbolic link would replace the link, and leave the file that it names out of date.
static const char *follow_links(const char *path, char resolved[PATH_SIZE])
{
    FileInfo info;
    if (lstat(path, &info) == 0 && !S_ISLNK(info.st_mode))
        return path;
    int result;
    RETRY(result, realpath(path, resolved) ? 0 : -1);
    return result == 0 ? resolved : NULL;
}

static bool sync_descriptor(int descriptor)
{
    int result;
#ifdef F_FULLFSYNC
    // On Apple's systems fsync leaves the data in the drive's cache. Some file systems offer nothing better.
    RETRY(result, fcntl(descriptor, F_FULLFSYNC));
    if (result != -1 || errno == EIO || errno == ENOSPC)
        return result != -1;
#endif
    RETRY(result, fsync(descriptor));
    return result == 0;
}

static bool sync_file(int descriptor, const FileInfo *old)
{
    int ignored; // Not every file system has permissions.
    if (old)
        RETRY(ignored, fchmod(descriptor, old->st_mode & 0777));
    return sync_descriptor(descriptor);
}

// The new name lasts only once its folder is synced. If that fails there is nothing to undo.
static bool move_over(char *temporary, const char *path)
{
    int result;
    RETRY(result, rename(temporary, path));
    if (result != 0)
        return false;
    char *slash = strrchr(temporary, '/');
    if (slash)
        slash[1] = '\0';
    int folder = open_descriptor(slash ? temporary : ".", false, NULL);
    if (folder >= 0) {
        (void)sync_descriptor(folder);
        (void)close_descriptor(folder);
    }
    return true;
}

static void discard(const char *path)
{
    int ignored;
    RETRY(ignored, remove(path));
}

#endif

static int check_regular(const FileInfo *info)
{
    if ((info->st_mode & S_IFMT) == S_IFREG)
        return 0;
    return (info->st_mode & S_IFMT) == S_IFDIR ? EISDIR : EINVAL;
}

int mrti_file_open(const char *path, MrtiFile *file, uint64_t *size)
{
    FileInfo info;
    int error = look_at(path, &info) ? check_regular(&info) : last_error();
    if (error != 0)
        return error;
    *size = (uint64_t)info.st_size;
    *file = (MrtiFile){.descriptor = open_descriptor(path, false, NULL)};
    return file->descriptor >= 0 ? 0 : last_error();
}

size_t mrti_file_read(MrtiFile *file, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size && file->error == 0) {
        size_t piece = size - done < MAX_TRANSFER ? size - done : MAX_TRANSFER;
        ptrdiff_t count;
        RETRY(count, read_some(file->descriptor, (char *)bytes + done, piece));
        if (count == 0)
            break;
        if (count > 0)
            done += (size_t)count;
        else
            file->error = last_error();
    }
    return done;
}

void mrti_file_close(MrtiFile *file)
{
    (void)close_descriptor(file->descriptor);
}

void mrti_file_write(MrtiFile *file, const void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size && file->error == 0) {
        size_t piece = size - done < MAX_TRANSFER ? size - done : MAX_TRANSFER;
        ptrdiff_t count;
        RETRY(count, write_some(file->descriptor, (const char *)bytes + done, piece));
        if (count > 0)
            done += (size_t)count;
        else
            file->error = count == 0 ? ENOSPC : last_error();
    }
}

// The name is taken only if it is free, so two programs that save at once never share a file.
static int create_beside(const char *path, const FileInfo *old, char temporary[PATH_SIZE + SUFFIX_SIZE])
{
    for (unsigned attempt = 0;; attempt++) {
        (void)snprintf(temporary, PATH_SIZE + SUFFIX_SIZE, "%s.%u.tmp", path, attempt);
        int descriptor = open_descriptor(temporary, true, old);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static int fill_and_close(int descriptor, const FileInfo *old, MrtiFileContents *contents, void *context)
{
    MrtiFile file = {.descriptor = descriptor};
    contents(&file, context);
    if (file.error == 0 && !sync_file(descriptor, old))
        file.error = last_error();
    return !close_descriptor(descriptor) && file.error == 0 ? last_error() : file.error;
}

int mrti_file_replace(const char *path, MrtiFileContents *contents, void *context)
{
    char resolved[PATH_SIZE], temporary[PATH_SIZE + SUFFIX_SIZE];
    if (*path == '\0' || strlen(path) >= PATH_SIZE)
        return *path ? ENAMETOOLONG : ENOENT;
    FileInfo info;
    const FileInfo *old = look_at(path, &info) ? &info : NULL;
    if (!old && errno != ENOENT) // It may be there all the same, as a link or with permissions to keep.
        return last_error();
    if (old && check_regular(old) != 0)
        return check_regular(old);
    path = old ? follow_links(path, resolved) : path;
    int descriptor = path ? create_beside(path, old, temporary) : -1;
    if (descriptor < 0)
        return last_error();

    int error = fill_and_close(descriptor, old, contents, context);
    if (error == 0 && !move_over(temporary, path))
        error = last_error();
    if (error != 0)
        discard(temporary);
    return error;
}

MrtStatus mrti_report_file(const MrtiWorld *w, MrtStatus status, MrtEntity entity, const char *verb,
                           const char *path, const char *otherwise, const char *cause)
{
    enum { LONGEST = 159 };
    if (!path)
        return mrti_report(&w->desc, status, entity, "cannot %s %s: %s", verb, otherwise, cause);
    // A long path loses its start, so that the cause after it is never cut off.
    const char *tail = strlen(path) > LONGEST ? path + strlen(path) - (LONGEST - strlen("...")) : path;
    while (tail != path && (*tail & 0xc0) == 0x80) // Inside a UTF-8 character.
        tail++;
    return mrti_report(&w->desc, status, entity, "cannot %s '%s%s': %s", verb, tail != path ? "..." : "",
                       tail, cause);
}
