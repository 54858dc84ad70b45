/* Text to show, and text to keep. */
#ifndef MORTISE_INSPECTOR_TEXT_H
#define MORTISE_INSPECTOR_TEXT_H

#include "array.h"

#include <imgui.h>

namespace mrti_inspector
{

/// One line, such as a name, a path or a message. What does not fit is cut between UTF-8 characters, and
/// control characters become spaces.
struct Line {
    char text[512];
    size_t length = 0;

    Line()
    {
        text[0] = '\0';
    }

    /// Appends up to `most` bytes, so the text needs no terminator.
    Line &add(const char *more, size_t most = SIZE_MAX);
    Line &format(const char *format, ...) IM_FMTARGS(2);
    /// These append "1,234,567" and "1.2 MiB".
    Line &add_count(uint64_t count);
    Line &add_bytes(size_t bytes);
    void truncate(size_t kept);
};

/// A terminated text of any length. It is absent, with no `items`, until it is given one.
struct Text : Array<char> {
    bool assign(const char *text, size_t length);
    bool assign(const char *text);
    /// Passes the text to the caller, who frees it.
    char *take();
};

/// Whether `part` occurs in `text`, with no regard to the case of ASCII letters.
bool contains(const char *text, const char *part);

/// The length of a text that ends at a terminator or after `most` bytes.
size_t bounded_length(const char *text, size_t most);

} // namespace mrti_inspector

#endif
