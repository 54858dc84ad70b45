"""Names that C, C++, their libraries and the runtime have taken."""

from __future__ import annotations

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_C_KEYWORDS = _words("""
    alignas alignof asm auto bool break case char const constexpr continue default do double else enum extern
    false float for goto if inline int long nullptr register restrict return short signed sizeof static
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile
    while
""")
_CPP_KEYWORDS = _words("""
    and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept
    const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new
    noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast
    template this throw try typeid typename using virtual wchar_t xor xor_eq
""")

# Object-like macros of compilers and standard headers. Function-like ones do not touch a field's name.
_MACROS = _words("""
    unix linux i386 mips sparc sun WIN32 WIN64 WINNT errno stdin stdout stderr complex imaginary noreturn
    math_errhandling st_atime st_ctime st_mtime NULL EOF BUFSIZ NAN INFINITY EDOM EILSEQ ERANGE NDEBUG
    EXIT_FAILURE EXIT_SUCCESS CLOCKS_PER_SEC CHAR_BIT BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN WEOF
    _cdecl _stdcall _fastcall _thiscall _pascal _inline _threadid
""")
_MACRO_FAMILIES = re.compile(
    r"""(U?INT(_LEAST|_FAST)?(8|16|32|64)|U?INT(PTR|MAX)?|PTRDIFF|SIG_ATOMIC|[RS]?SIZE|WCHAR|WINT|[SU]?CHAR
         |U?SHRT|U?L?LONG|U?LONG_LONG|RAND|PATH|NAME|FILENAME|FOPEN|TMP|MB_LEN|MB_CUR)_(MIN|MAX|WIDTH)
      | (FLT|L?DBL)_((MIN|MAX)(_10)?(_EXP)?|TRUE_MIN|EPSILON|(MANT_|DECIMAL_)?DIG|RADIX|ROUNDS|EVAL_METHOD)
      | M_(E|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2|LN2|LN10|LOG2E|LOG10E)
      | HUGE_VAL[FL]? | SEEK_(SET|CUR|END) | CLOCK_(MONOTONIC|REALTIME)_(RAW|COARSE)
      | U?INT(8|16|32|64|MAX)_C | MINGW_\w+ | MORTISE_\w+_H""",
    re.VERBOSE,
)
_LIBRARY_TYPES = re.compile(
    r"(u?int(_least|_fast)?(8|16|32|64)|u?int(ptr|max)|s?size|ptrdiff|max_align|nullptr|locale)_t|FILE|std"
)
_RUNTIME = re.compile(r"mrti?_|MRTI?_|Mrti?[A-Z0-9]")

# The built-in types that no schema may declare. This never grows: a declared name hides a later built-in.
FIRST_BUILT_INS = re.compile(
    r"""void|bool|_Bool|char|short|int|long|signed|unsigned|float|double|u?int(8|16|32|64|ptr)_t|size_t|ptrdiff_t
      | entity|string|d?vec[234]|d?quat|mat4|Mrt(Entity|String|D?Vec[234]|D?Quat|Mat4)
      | trs(2|2_additive|3|3d)|affine[23]""",
    re.VERBOSE,
)

# Macros of <windows.h>. The generated header undefines these when a field has their name.
WINDOWS_POINTER_MACROS = ("near", "far")
_WINDOWS_MACROS = _words("near far small interface pascal cdecl hyper")

# Headers that a generated one would hide from every file that has its folder on the include path.
SYSTEM_HEADERS = _words("""
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg
    stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time
    uchar wchar wctype
    aio alloca dirent dlfcn endian fcntl features features-time64 fnmatch getopt glob grp iconv langinfo
    libintl malloc memory netdb poll pthread pwd regex sched semaphore spawn stdc-predef stdint-gcc strings
    syscall syslimits syslog termios unistd utime xlocale
    corecrt crtdefs intrin io process sal vadefs vcruntime windows availability
""")


def why_taken(name: str) -> str | None:
    """Completes "it is ..." for a name that cannot be used anywhere in generated code."""
    if name in _C_KEYWORDS:
        return "a keyword in C"
    if name in _CPP_KEYWORDS:
        return "a keyword in C++"
    if name in _MACROS or _MACRO_FAMILIES.fullmatch(name):
        return "a macro of the compiler or the C library"
    if name[0] == "_" and (name[1:2] == "_" or name[1:2].isupper()):
        return "reserved for the compiler"
    if name.startswith(("MRT_", "MRTI_")):
        return "reserved for the Mortise runtime"
    return None


def why_taken_at_file_scope(name: str) -> str | None:
    """As why_taken, for the name of a type, function or constant."""
    if _RUNTIME.match(name):
        return "reserved for the Mortise runtime"
    if _LIBRARY_TYPES.fullmatch(name):
        return "a name of the standard library"
    return why_taken(name)


# What compilers know without any header, and what the headers of generated code declare.
_LIBRARY_FUNCTIONS = re.compile(
    r"""main|std|offsetof|va_(start|end|copy|arg)|abort|_?exit|v?fork|exec[lv][ep]?|(l{0,2}|imax)abs|ffsl*
      | free|[cm]alloc|realloc|aligned_alloc|posix_memalign|alloca
      | r?index|b(cmp|copy|zero)|explicit_bzero|basename|sig(abbrev|descr)_np|(dc?)?gettext
      | (f?put[cs]|putchar|fopen|fread|fwrite|v?[fs]?n?(printf|scanf))(_unlocked)?
      | (w|raw)?mem(cpy|move|set|cmp|chr|mem|ccpy|pcpy|frob|rchr)
      | (st[rp]|wcs)n?(l?cpy|l?cat|cmp|len|dupa?|casecmp|r?chr|chrnul|(case)?str|tok|sep|c?spn|pbrk|coll
          |xfrm|fry|verscmp|signal|error(desc|name)?|ftime|fmon|to(u?ll?|l?d|f))(_[lr]|_np)?
      | isw?(alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)
      | tow?(lower|upper|ascii)
      | fe(clear|hold|raise|test)except|fe[gs]et(env|exceptflag|round)|feupdateenv
      | (c?(a?(sin|cos|tan)h?|exp|log|log10|pow|sqrt)|c(abs|arg|imag|real|proj|onj)|atan2|sincos|cbrt|hypot
          |exp(2|10|m1)|pow10|log(2|1p|b)|ilogb|(fr|ld)exp|scalb(l?n)?|significand|modf|erfc?|[lt]?gamma|[jy][01n]
          |ceil|floor|trunc|l{0,2}(round|rint)|roundeven|nearbyint|next(after|toward)|rem(ainder|quo)|drem
          |f(abs|mod|ma|min|max|dim)|copysign|signbit|nan|isnan|isinf|finite)[fl]?(_r)?""",
    re.VERBOSE,
)


def why_taken_as_function(name: str) -> str | None:
    """As why_taken, for a function that the user defines."""
    return (
        "a name of the standard library"
        if _LIBRARY_FUNCTIONS.fullmatch(name)
        else why_taken_at_file_scope(name)
    )


def is_risky_member(name: str) -> bool:
    """Whether a generated member's name needs a trailing underscore."""
    return name in _WINDOWS_MACROS or why_taken_at_file_scope(name) is not None
