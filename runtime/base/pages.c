#include "base/posix.h"

#include "base/pages.h"

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void *mrti_pages_reserve(size_t size, bool huge_pages)
{
    (void)huge_pages; // Large pages need a privilege, and cannot be committed a piece at a time.
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
}

bool mrti_pages_commit(void *start, size_t size)
{
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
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

void *mrti_pages_reserve(size_t size, bool huge_pages)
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

bool mrti_pages_commit(void *start, size_t size)
{
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    return mprotect((char *)start - into_page, size + into_page, PROT_READ | PROT_WRITE) == 0;
}

void mrti_pages_release(void *start, size_t size)
{
    munmap(start, size);
}

#else

#include <stdlib.h>

void *mrti_pages_reserve(size_t size, bool huge_pages)
{
    (void)huge_pages;
    return calloc(1, size);
}

bool mrti_pages_commit(void *start, size_t size)
{
    (void)start;
    (void)size;
    return true;
}

void mrti_pages_release(void *start, size_t size)
{
    (void)size;
    free(start);
}

#endif
