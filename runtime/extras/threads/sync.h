/* Threads, a lock and a signal, on Windows and on pthreads. */
#ifndef MORTISE_THREADS_SYNC_H
#define MORTISE_THREADS_SYNC_H

#include <stdbool.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE MrtiThread;
typedef DWORD MrtiThreadResult;
#define MRTI_THREAD_CALL WINAPI

typedef struct MrtiMonitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} MrtiMonitor;

static inline bool mrti_monitor_init(MrtiMonitor *monitor)
{
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return true;
}

static inline void mrti_monitor_end(MrtiMonitor *monitor)
{
    (void)monitor;
}

static inline void mrti_monitor_enter(MrtiMonitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

static inline void mrti_monitor_leave(MrtiMonitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

static inline void mrti_monitor_wait(MrtiMonitor *monitor)
{
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

static inline void mrti_monitor_wake_all(MrtiMonitor *monitor)
{
    WakeAllConditionVariable(&monitor->changed);
}

static inline bool mrti_thread_start(MrtiThread *thread, LPTHREAD_START_ROUTINE run, void *argument)
{
    *thread = CreateThread(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}

static inline void mrti_thread_join(MrtiThread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline unsigned mrti_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

#else

#include <pthread.h>
#include <unistd.h>

typedef pthread_t MrtiThread;
typedef void *MrtiThreadResult;
#define MRTI_THREAD_CALL

typedef struct MrtiMonitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} MrtiMonitor;

static inline bool mrti_monitor_init(MrtiMonitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0)
        return false;
    if (pthread_cond_init(&monitor->changed, NULL) == 0)
        return true;
    pthread_mutex_destroy(&monitor->lock);
    return false;
}

static inline void mrti_monitor_end(MrtiMonitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static inline void mrti_monitor_enter(MrtiMonitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

static inline void mrti_monitor_leave(MrtiMonitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

static inline void mrti_monitor_wait(MrtiMonitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

static inline void mrti_monitor_wake_all(MrtiMonitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

static inline bool mrti_thread_start(MrtiThread *thread, void *(*run)(void *), void *argument)
{
    return pthread_create(thread, NULL, run, argument) == 0;
}

static inline void mrti_thread_join(MrtiThread thread)
{
    pthread_join(thread, NULL);
}

static inline unsigned mrti_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

#endif

#endif
