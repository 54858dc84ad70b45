"""The exact text and place of what the generator refuses."""

import pytest

# Each schema follows a line "world game;".
CASES = r"""
compnent A { int x; }
2:1: expected a declaration, found 'compnent'; did you mean 'component'?

component A { flaot x; }
2:15: unknown type 'flaot'; did you mean 'float'?

component A { u8 x; }
2:15: unknown type 'u8'; did you mean 'uint8_t'?

component A { SDL_Rect r; }
2:15: unknown type 'SDL_Rect'; if it is a C type, 'include' its header and write 'extern SDL_Rect;'

component A { struct Texture t; }
2:15: 'struct Texture' is not declared; use a pointer, or 'include' its header and write 'extern struct Texture;'

component A { signed unsigned x; }
2:15: 'signed unsigned' is not a C type

component A { float x }
2:22: expected ';' after the field

component A { x: float; }
2:16: expected the name of a field, found ':'; write the type first, as in 'float speed;'

component A { int x : 3; }
2:21: bit-fields are not supported; use bool or a small integer type

component A { union { int i; float f; } u; }
2:15: unions are not supported; declare it in a header, and admit it with 'include' and 'extern'

component A { char *const p; }
2:27: 'p' itself cannot be const; values are copied and overwritten whole, so remove this 'const'

component A { void v; }
2:15: a value cannot be void; did you mean 'void *'?

component A { int f(void); }
2:19: 'f' is a function; for a pointer to one, write '(*f)(...)'

component A { int a[]; }
2:20: an array needs a length; state one, or use a pointer

component A { int a[0]; }
2:21: an array's length must be a whole number from 1 to 16,777,216, not 0

component A { int a [transiant]; }
2:22: 'transiant' is neither an enum value nor an attribute of a field; did you mean 'transient'?

component A { }
2:11: component 'A' has no fields; write 'tag A;'

tag A { int x; }
2:7: a tag has no fields; use 'component' for a type with data

enum E { }
2:6: enum 'E' has no values

enum E { a = 0x7fffffff, b }
2:26: 'b' would be 2,147,483,648, which an int cannot hold

component A { int x, x; }
2:22: 'x' is declared twice

struct A { B b; } struct B { A a[2]; }
2:32: 'A' would contain itself (A -> B -> A); use a pointer, an entity or a key

component A { key<A> k; }
2:19: a key needs a pool, not component 'A'; refer to its owner with 'entity'

component A [trackd] { int x; }
2:14: unknown attribute 'trackd'; did you mean 'tracked'?

tag A [direct];
2:8: 'direct' does not apply here; this tag takes excluded or was

component A [direct, packed] { int x; }
2:22: a component is either 'direct' or 'packed'

component A [align = 24] { int x; }
2:22: 'align' must be a power of two, not 24

component A { int x, y [was = x]; }
2:31: the name 'x' is still claimed

component A { uint8_t x = 256; }
2:27: 256 does not fit in 'uint8_t', which holds 0 to 255

component A { uint8_t x = ~256; }
2:27: -257 does not fit in 'uint8_t', which holds 0 to 255

component A { unsigned x = -1; }
2:28: -1 does not fit in 'unsigned int', which holds 0 to 4294967295; write '~0' for all ones

component A { long x = 1 << 31; }
2:24: 2147483648 does not fit in 'long', which holds -2147483648 to 2147483647 on every target

component A { int x = 1.5; }
2:23: 1.5 is not a whole number, as 'int' needs

component A { float x = 1e39; }
2:25: 1e+39 does not fit in 'float'; use 'double'

component A { float x = 1 / 60; }
2:25: this divides whole numbers, which drops the remainder; write a decimal point, as in '1.0 / 60'

component A { int x = 1 % 0; }
2:25: division by zero

component A { int x = 09; }
2:23: '09' is not a number; a leading 0 makes it octal

component A { vec2 v = {1, 2, 3}; }
2:31: too many values for 'vec2', which has 2

component A { vec2 v = 1; }
2:24: the default of 'vec2' is a list in braces

component A { mat4 m = {1, 2}; }
2:24: 'mat4' needs all 16 numbers

struct R { int width; } component A { R r = {.widht = 1}; }
2:47: 'R' has no field 'widht'; did you mean 'width'?

enum E { depth } component A { E e = dpeth; }
2:38: 'E' has no value 'dpeth'; did you mean 'depth'?

enum E { a, b } component A { E e = 2; }
2:37: 2 is neither a value of 'E' nor a union of its flags

component A { char s[3] = "abc"; }
2:27: this text needs 4 bytes with its NUL, but the array has 3

component A { char *s = "abc"; }
2:25: the only default of this pointer is NULL; text needs 'const char *' or 'string'

component A { string s = "C:\data"; }
2:29: this is not a valid escape; write '\\' for a backslash

component A { string s = “x”; }
2:26: these are typographic quotes; use plain " or '

component Größe { int x; }
2:11: 'Größe' is not a portable C name; use ASCII letters, digits and '_'

#include <stdio.h>
2:1: a schema has no preprocessor; write 'include "file.h";'

tag A; /* never closed
2:8: this comment is never closed; end it with '*/'

tag Frozen; query Q { without Frozne; }
2:31: unknown component or tag 'Frozne'; did you mean 'Frozen'?

component A { int x; } query Q { changed A; }
2:42: changes to 'A' are not tracked; declare it [tracked]

component A { int x; } query Q { A; const A; }
2:43: the query already has a term for 'A'

component A [tracked] { int x; } query Q { changed A; without A; }
2:63: the query already has a term for 'A'

singleton S { int x; } query Q { S; }
2:34: singleton 'S' does not belong to entities; a query takes components, tags and transforms

component A { int class; }
2:19: a field cannot be named 'class': it is a keyword in C++; try 'class_'

component A { int unix; }
2:19: a field cannot be named 'unix': it is a macro of the compiler or the C library; try 'unix_'

component A { int GAME_MASK_NONE; }
2:19: a field cannot be named 'GAME_MASK_NONE': it is a macro of the generated header; try 'game_mask_none_'

component A { size_t n; int size_t; }
2:29: a field cannot be named 'size_t': it is a type that this struct uses, which C++ forbids; try 'size_t_'

component Entity { int x; }
2:11: 'Entity' is reserved for the calls that every schema has; use a longer name, such as 'EntityInfo'

component Light { int x; } struct LightPack { int x; }
2:35: struct 'LightPack' needs the C name 'GameLightPack', which component 'Light' already has; rename one of them

tag A; enum Id { a }
2:18: enum value 'a' needs the C name 'GAME_ID_A', which tag 'A' already has; rename one of them

component A { struct uint8_t *p; }
2:15: 'uint8_t' cannot name a C type here: it is a name of the standard library

extern SDL_Rect;
2:8: nothing defines 'SDL_Rect'; add 'include "file.h";' for the header that defines it

include "game.h";
2:9: 'game.h' is also the name of the generated header; rename one of them

world other;
2:7: a schema has only one 'world' line
"""


@pytest.mark.parametrize(("schema", "error"), [case.split("\n") for case in CASES.strip().split("\n\n")])
def test_one_fault_gives_one_error(project, schema, error):
    assert project.errors(f"world game;\n{schema}\n") == [error]


def test_an_error_shows_its_line_a_caret_and_the_other_place(project):
    assert project.refusal("world game;\ntag Frozen;\n\ttag Frozen;\n") == (
        "game.ecs:3:6: error: 'Frozen' is declared twice\n"
        "    3 |     tag Frozen;\n"
        "      |         ^~~~~~\n"
        "game.ecs:2:5: note: the first is here\n"
        "    2 | tag Frozen;\n"
        "      |     ^~~~~~\n"
    )


def test_one_run_finds_errors_of_every_stage_in_source_order(project):
    schema = """world game;
component A { int new; flaot y; }
component B {
    int x = ;
    int y
    bool z = 2;
component C { int x; }
query Q { A; B; C; D; }
"""
    assert [error.split(";")[0] for error in project.errors(schema)] == [
        "2:19: a field cannot be named 'new': it is a keyword in C++",
        "2:24: unknown type 'flaot'",
        "4:13: expected a value, found '",
        "5:10: expected '",
        "6:14: 2 does not fit in 'bool', which holds 0 to 1",
        "6:16: expected '}' to close 'B'",
        "8:20: unknown component or tag 'D'",
    ]


def test_a_lost_declaration_does_not_make_its_users_wrong(project):
    assert len(project.errors("world game;\nstrcut R { int x; }\ncomponent A { R r; }\n")) == 1


@pytest.mark.parametrize(
    ("schema", "error"),
    [
        ("world mrt;", "needs the C name 'MrtWorld', which is reserved for the Mortise runtime"),
        ("world int; enum Fast8 { max }", "needs the C name 'INT_FAST8_MAX', which is a macro"),
        ("world F; struct ILE { int x; }", "needs the C name 'FILE', which is a name of the standard"),
    ],
)
def test_a_prefix_is_needed_and_may_not_collide(project, schema, error):
    (found,) = project.errors(schema)
    assert error in found


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("Time", "'Time.h' would hide the system's <time.h>; rename 'Time.ecs', say to 'Time_schema.ecs'"),
        ("it's", "'it's.h' cannot stand in an #include; rename 'it's.ecs'"),
    ],
)
def test_the_file_name_must_suit_a_header(project, name, error):
    assert project.refusal("world game;", name) == f"mortise: error: {error}\n"


def test_a_file_to_import_can_be_checked_but_not_generated(project):
    project.write("time.ecs", "component Timer { float left; }")
    assert project.mortise("check", "time.ecs") == (0, "")
    status, report = project.mortise("generate", "time.ecs")
    assert status == 1
    assert report.startswith("time.ecs:1:1: error: the schema has no 'world' line; start it with one such as")
    assert project.errors("component A { flaot x; }") == ["1:15: unknown type 'flaot'; did you mean 'float'?"]
