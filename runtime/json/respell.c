#include "json/respell.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

// A number in JSON's syntax. Its value is its digits, without the point, times ten to the exponent.
typedef struct Numeral {
    const char *digits, *digits_end, *end;
    long long exponent;
    bool negative, has_point;
} Numeral;

static bool is_digit_at(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static const char *after_digits(const char *at, const char *end)
{
    while (is_digit_at(at, end))
        at++;
    return at;
}

static void scan_exponent(Numeral *n, const char *end)
{
    const char *at = n->end;
    if (end - at < 2 || (*at != 'e' && *at != 'E'))
        return;
    bool negative = *++at == '-';
    at += negative || *at == '+';
    long long exponent = 0;
    for (; is_digit_at(at, end); n->end = ++at)
        if (exponent < INT32_MAX) // No scene has the digits to make up for more.
            exponent = 10 * exponent + (*at - '0');
    n->exponent += negative ? -exponent : exponent;
}

// The text starts with a digit, or with a minus and a digit.
static Numeral scan_numeral(const char *text, const char *end)
{
    Numeral n = {.negative = *text == '-'};
    n.digits = text + n.negative;
    const char *point = *n.digits == '0' ? n.digits + 1 : after_digits(n.digits, end);
    n.has_point = end - point >= 2 && *point == '.' && is_digit_at(point + 1, end);
    n.end = n.digits_end = n.has_point ? after_digits(point + 1, end) : point;
    n.exponent = n.has_point ? point + 1 - n.end : 0;
    scan_exponent(&n, end);
    while (n.digits + 1 < n.digits_end && (*n.digits == '0' || *n.digits == '.'))
        n.digits++;
    return n;
}

// Its magnitude, if it is a whole number that an int64_t or a uint64_t holds. Otherwise zero.
static uint64_t whole_magnitude(const Numeral *n)
{
    const char *end = n->digits_end;
    long long zeros = n->exponent;
    for (; end != n->digits && (end[-1] == '0' || end[-1] == '.'); end--)
        zeros += end[-1] == '0';
    if (zeros < 0 || end == n->digits)
        return 0;
    uint64_t magnitude = 0, most = n->negative ? (uint64_t)INT64_MAX + 1 : UINT64_MAX;
    for (const char *at = n->digits; at != end || zeros-- > 0; at += at != end) {
        if (at != end && *at == '.')
            continue;
        unsigned digit = at != end ? (unsigned)(*at - '0') : 0;
        if (magnitude > (most - digit) / 10)
            return 0;
        magnitude = 10 * magnitude + digit;
    }
    return magnitude;
}

static void emit(MrtiRespelling *to, const char *bytes, size_t length)
{
    if (to->text)
        memcpy(to->text + to->length, bytes, length);
    to->length += length;
}

static bool is_before_colon(const char *at, const char *end)
{
    while (at < end && (unsigned char)*at <= ' ')
        at++;
    return at < end && *at == ':';
}

// Returns false if the number can stay as it is. A new spelling ends with a space, so that it cannot join
// what follows.
static bool emit_respelled(MrtiRespelling *to, const Numeral *n, const char *end)
{
    bool is_integer = !n->has_point && n->end == n->digits_end;
    bool is_minus_zero = is_integer && n->negative && *n->digits == '0';
    long long places = (n->digits_end - n->digits) + n->exponent; // At least those before the point.
    uint64_t magnitude = places >= 16 ? whole_magnitude(n) : 0;
    bool needs_quotes = !n->negative && magnitude > INT64_MAX;
    char text[32];
    to->has_minus_zero |= is_minus_zero;
    if (needs_quotes ? !is_before_colon(n->end, end) : !is_integer && magnitude >> 53 != 0) {
        (void)snprintf(text, sizeof text, needs_quotes ? "\"%s%llu\" " : "%s%llu ", n->negative ? "-" : "",
                       (unsigned long long)magnitude);
    } else if ((is_integer && places >= 16 && magnitude == 0) || (is_minus_zero && to->signed_zero) ||
               (n->has_point && to->without_points)) {
        emit(to, "-", n->negative);
        for (const char *digit = n->digits; digit != n->digits_end; digit++)
            emit(to, digit, *digit != '.');
        (void)snprintf(text, sizeof text, "e%lld ", n->exponent);
    } else {
        return false;
    }
    emit(to, text, strlen(text));
    return true;
}

static const char *after_string(const char *quote, const char *end)
{
    const char *at = quote + 1;
    while (at < end && *at != '"')
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

void mrti_scene_respell(MrtiRespelling *to, const char *text, size_t length)
{
    const char *end = text + length, *at = text, *copied = text;
    while (at < end && to->length + (size_t)(at - copied) < to->stop) {
        if (*at == '"') {
            at = after_string(at, end);
        } else if (is_digit_at(at + (*at == '-'), end)) {
            Numeral n = scan_numeral(at, end);
            emit(to, copied, (size_t)(at - copied));
            size_t start = to->length;
            copied = at;
            if (emit_respelled(to, &n, end)) {
                size_t reached = to->length < to->stop ? to->length : to->stop;
                to->line_growth += (ptrdiff_t)(reached - start) - (n.end - at);
                to->changed = true;
                copied = n.end;
            }
            at = n.end;
        } else if (*at++ == '\n') {
            to->line_growth = 0;
        }
    }
    emit(to, copied, (size_t)(at - copied));
}
