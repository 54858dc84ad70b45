/* Reads one number, enum, handle or quoted string from text. */
#include <math.h>
#include <stdio.h>

#include "dynamic/text_reader.h"
#include "extras/fields/scalar_text.h"
#include "extras/reflect/dump.h"
#include "mortise/internal/enums.h"

typedef struct TextWord {
    char text[MRTI_LONGEST_NUMBER + 1]; ///< Empty if it is too long to mean anything.
    size_t length;
} TextWord;

// The next word, which is not consumed, so that a failure can quote it.
static TextWord peek_text_word(MrtiTextCall *call)
{
    mrti_text_accept(call, '\0');
    TextWord word = {.length = strcspn(call->next, "|,{} \t\r\n")};
    memcpy(word.text, call->next, word.length < sizeof word.text ? word.length : 0);
    return word;
}

static bool parse_number_word(const char *word, bool real, MrtiNumber *number)
{
    word += *word == '+' && word[1] != '-';
    if (word[0] == '0' && (word[1] == 'x' || word[1] == 'X'))
        return word[2] != '-' && mrti_parse_integer(word + 2, 16, number);
    if (!real && mrti_parse_integer(word, 10, number))
        return true;
    // From 2^53 on, a double may not be the whole number that was written.
    return mrti_parse_real(word, number) && (real || fabs(number->real) < 0x1p53);
}

static bool store_number_word(const MrtField *field, void *element, const char *word)
{
    MrtiNumber number = {.bits = strcmp(word, "true") == 0};
    bool real = field->kind == MRT_KIND_FLOAT;
    if (field->kind == MRT_KIND_BOOL && (number.bits || strcmp(word, "false") == 0))
        return mrti_number_store(field, element, number);
    if (parse_number_word(word, real, &number))
        return mrti_number_store(field, element, number);
    return real && mrti_store_nonfinite(field, element, word);
}

static bool read_text_number(MrtiTextCall *call, const MrtField *field, void *element)
{
    TextWord word = peek_text_word(call);
    if (!store_number_word(field, element, word.text)) {
        char what[MRTI_EXPECTED_TEXT];
        mrti_expected_number(field, what);
        return mrti_text_expected(call, what);
    }
    call->next += word.length;
    return true;
}

// Names or numbers, between bars.
static bool read_text_enum(MrtiTextCall *call, const MrtField *field, void *element)
{
    uint64_t bits = 0;
    do {
        TextWord word = peek_text_word(call);
        const MrtEnumValue *value = mrti_enum_from_text(field->enumeration, word.text);
        if (value
                ? !mrti_number_store(field, element, mrti_number_of(MRT_KIND_ENUM, 4, (uint32_t)value->value))
                : !store_number_word(field, element, word.text)) {
            char what[160];
            (void)snprintf(what, sizeof what, "a value of %s", field->enumeration->name);
            return mrti_text_expected(call, what);
        }
        bits |= mrti_scalar_bits(field, element);
        call->next += word.length;
    } while (mrti_text_accept(call, '|'));
    return mrti_number_store(field, element, mrti_number_of(MRT_KIND_ENUM, field->size, bits));
}

static bool parse_handle(char *word, MrtEntity *handle)
{
    char *colon = strchr(word, ':');
    if (!colon)
        return strcmp(word, "null") == 0;
    *colon = '\0';
    MrtiNumber index, generation;
    if (!mrti_parse_integer(word, 10, &index) || !mrti_parse_integer(colon + 1, 10, &generation))
        return false;
    *handle = (MrtEntity){(uint32_t)index.bits, (uint32_t)generation.bits};
    return (index.bits | generation.bits) <= UINT32_MAX;
}

// A handle may be stale, as in a typed call.
static bool read_text_handle(MrtiTextCall *call, const MrtField *field, void *element)
{
    const char *kind = field->kind == MRT_KIND_KEY ? field->type->name : "entity";
    TextWord word = peek_text_word(call);
    if (strcmp(word.text, kind) == 0) {
        call->next += word.length;
        word = peek_text_word(call);
    }
    MrtEntity handle = MRT_NULL;
    if (!parse_handle(word.text, &handle)) {
        char what[192];
        (void)snprintf(what, sizeof what, "null or a handle such as \"%s 3:1\"", kind);
        return mrti_text_expected(call, what);
    }
    memcpy(element, &handle, sizeof handle);
    call->next += word.length;
    return true;
}

// Whether the text goes on with just what a dump shows of the element, which it then passes. That keeps what
// has no exact text: a pointer, an extern value or a long double.
static bool skip_unchanged(MrtiTextCall *call, const MrtField *field, const void *element)
{
    char shown[MRTI_NUMBER_TEXT];
    mrti_dump_element(call->world, field, element, shown, sizeof shown);
    TextWord word = peek_text_word(call);
    bool same = strcmp(word.text, shown) == 0;
    call->next += same ? word.length : 0;
    return same;
}

bool mrti_text_read_scalar(MrtiTextCall *call, const MrtField *field, void *element)
{
    if (field->kind == MRT_KIND_ENUM)
        return read_text_enum(call, field, element);
    if (field->kind == MRT_KIND_ENTITY || field->kind == MRT_KIND_KEY)
        return read_text_handle(call, field, element);
    if (mrti_is_number(field->kind))
        return (field->size > sizeof(double) && skip_unchanged(call, field, element)) ||
               read_text_number(call, field, element);
    return skip_unchanged(call, field, element) ||
           mrti_text_fail(call, MRT_INVALID, "%s is %s, which has no text", field->name,
                          field->kind == MRT_KIND_POINTER ? "a pointer" : "an extern value");
}

// Returns the byte that an escape stands for, or zero. `*text` is past the backslash.
static unsigned read_escape(const char **text)
{
    static const char letters[] = "nrt\"\\'", bytes[] = "\n\r\t\"\\'";
    const char *letter = **text != '\0' ? strchr(letters, **text) : NULL;
    if (letter) {
        ++*text;
        return (unsigned)bytes[letter - letters];
    }
    unsigned byte = 0;
    for (int digits = 0; digits < 3 && **text >= '0' && **text <= '7'; digits++)
        byte = 8 * byte + (unsigned)(*(*text)++ - '0');
    return byte < 256 ? byte : 0;
}

const char *mrti_text_read_quoted(MrtiTextCall *call)
{
    if (!mrti_text_accept(call, '"')) {
        mrti_text_expected(call, "a text in quotes");
        return NULL;
    }
    unsigned char *out = (unsigned char *)call->unquoted;
    while (*call->next != '"') {
        const char *after = call->next + 1;
        unsigned byte = *call->next == '\\' ? read_escape(&after) : (unsigned char)*call->next;
        if (byte == 0) {
            mrti_text_expected(call, *call->next ? "an escape such as \\n or \\033" : "a closing quote");
            return NULL;
        }
        *out++ = (unsigned char)byte;
        call->next = after;
    }
    call->next++;
    *out = '\0';
    return call->unquoted;
}
