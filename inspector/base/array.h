/* A growing array that survives a lack of memory, which neither ImVector nor std::vector does without
 * exceptions. */
#ifndef MORTISE_INSPECTOR_ARRAY_H
#define MORTISE_INSPECTOR_ARRAY_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

namespace mrti_inspector
{

template <typename T> T smaller(T a, T b)
{
    return b < a ? b : a;
}

template <typename T> T larger(T a, T b)
{
    return a < b ? b : a;
}

/// Its items must be trivially copyable. A call that returns false has changed nothing.
template <typename T> struct Array {
    T *items = nullptr;
    size_t count = 0, room = 0;

    Array() = default;
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array()
    {
        free(items);
    }

    bool reserve(size_t wanted)
    {
        if (wanted <= room)
            return true;
        wanted = larger(wanted, room + room / 2 + 16);
        void *block = wanted <= SIZE_MAX / sizeof(T) ? realloc(items, wanted * sizeof(T)) : nullptr;
        if (!block)
            return false;
        items = static_cast<T *>(block);
        room = wanted;
        return true;
    }

    bool push(const T &item)
    {
        if (!reserve(count + 1))
            return false;
        items[count++] = item;
        return true;
    }

    void erase_first(size_t erased)
    {
        count -= erased;
        if (erased != 0)
            memmove(items, items + erased, count * sizeof(T));
    }

    void release()
    {
        free(items);
        items = nullptr;
        count = room = 0;
    }

    T &operator[](size_t i) const
    {
        return items[i];
    }
    T &last() const
    {
        return items[count - 1];
    }
    T *begin() const
    {
        return items;
    }
    T *end() const
    {
        return items + count;
    }
};

} // namespace mrti_inspector

#endif
