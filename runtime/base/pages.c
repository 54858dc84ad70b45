#include "base/posix.h"

#include "base/pages.h"
#include "mortise/internal/compiler.h"

#if MRTI_VIRTUAL_MEMORY
// Narrows a range to its whole pages, and returns their size.
static size_t whole_pages(char **start, size_t size, size_t page)
{
    size_t before = (0 - (uintptr_t)*start) & (page - 1);
    if (size < before + page)
        return 0;
    *start += before;
    return (size - before) & ~(page - 1);
}
#endif

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

MRTI_COLD void *mrti_pages_reserve(size_t size, bool huge_pages)
{
    (void)huge_pages; // Large pages need a privilege, and cannot be committed a piece at a time.
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
}

MRTI_COLD bool mrti_pages_commit(void *start, size_t size)
{
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

// Decommitting would make them unreadable, and a loop that is still open may read them.
MRTI_COLD void mrti_pages_discard(void *start, size_t size)
{
    SYSTEM_INFO system;
    MEMORY_BASIC_INFORMATION region;
    GetSystemInfo(&system);
    char *first = start;
    size = whole_pages(&first, size, system.dwPageSize);
    if (size == 0 || VirtualQuery(first, &region, sizeof region) == 0 || region.State != MEM_COMMIT)
        return;
    size = size < region.RegionSize ? size : region.RegionSize;
    if (VirtualAlloc(first, size, MEM_RESET, PAGE_READWRITE))
        VirtualUnlock(first, size); // For pages that are not locked, this takes them out of the working set.
}

void mrti_pages_release(void *start, size_t size)
{
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}

#elif MRTI_VIRTUAL_MEMORY

#include <sys/mman.h>
#include <unistd.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

// Only on Linux does MADV_DONTNEED free anything.
#if defined(MADV_FREE) && !defined(__linux__)
#define DISCARD MADV_FREE
#else
#define DISCARD MADV_DONTNEED
#endif

MRTI_COLD void *mrti_pages_reserve(size_t size, bool huge_pages)
{
    int access = MRTI_EXPLICIT_COMMIT ? PROT_NONE : PROT_READ | PROT_WRITE;
    void *start = mmap(NULL, size, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    (void)madvise(start, size, huge_pages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE); // Advice: it may be refused.
#else
    (void)huge_pages;
#endif
    return start;
}

MRTI_COLD bool mrti_pages_commit(void *start, size_t size)
{
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)start - into_page, size + into_page, PROT_READ | PROT_WRITE) == 0;
}

MRTI_COLD void mrti_pages_discard(void *start, size_t size)
{
    char *first = start;
    size = whole_pages(&first, size, (size_t)sysconf(_SC_PAGESIZE));
    if (size != 0)
        (void)madvise(first, size, DISCARD); // If it is refused, the memory merely stays.
}

void mrti_pages_release(void *start, size_t size)
{
    munmap(start, size);
}

#else

#include <stdlib.h>

MRTI_COLD void *mrti_pages_reserve(size_t size, bool huge_pages)
{
    (void)huge_pages;
    return calloc(1, size);
}

MRTI_COLD bool mrti_pages_commit(void *start, size_t size)
{
    (void)start;
    (void)size;
    return true;
}

MRTI_COLD void mrti_pages_discard(void *start, size_t size)
{
    (void)start;
    (void)size;
}

void mrti_pages_release(void *start, size_t size)
{
    (void)size;
    free(start);
}

#endif
