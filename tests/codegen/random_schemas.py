"""Random schemas that use the whole language. Most are valid, and each item has a line of its own."""

import re

INTEGERS = {
    **{f"int{n}_t": (-(1 << n - 1), (1 << n - 1) - 1) for n in (8, 16, 32, 64)},
    **{f"uint{n}_t": (0, (1 << n) - 1) for n in (8, 16, 32, 64)},
    **dict.fromkeys(
        ["int", "signed", "long", "long int", "ptrdiff_t", "intptr_t"], (-(1 << 31), (1 << 31) - 1)
    ),
    **dict.fromkeys(["unsigned", "long unsigned", "size_t", "uintptr_t"], (0, (1 << 32) - 1)),
    **dict.fromkeys(["bool", "_Bool"], (0, 1)),
    "char": (0, 127),
    "signed char": (-128, 127),
    "unsigned char": (0, 255),
    "short int": (-32768, 32767),
    "unsigned short": (0, 65535),
    "long long": (-(1 << 63), (1 << 63) - 1),
    "unsigned long long int": (0, (1 << 64) - 1),
}
FLOATS = ["float", "double", "long double"]
VECTORS = {
    "vec2": 2,
    "vec3": 3,
    "vec4": 4,
    "dvec2": 2,
    "dvec3": 3,
    "dvec4": 4,
    "quat": 4,
    "dquat": 4,
    "mat4": 16,
    "MrtVec3": 3,
}
REALS = "0.0 -0.0 1.f .5 1e-45 1e-38 5e-324 0x1.8p1f 0.1L 1e22 16777217 FLT_MAX -FLT_MAX DBL_MAX DBL_EPSILON M_PI/2 1.0/3 UINT64_MAX".split()
OPERANDS = r"0 1 2 7 31 63 0xFFu 017 0b101 1ull 'a' '\n' '\'' '\x7f' '\0' ',' '{' true INT_MAX INT64_MIN UINT32_MAX 2.0".split()
TEXT = [
    *r"a , ' ?? ??/ \\ \" \n \t \x01 \377 \u00e9 é 日本 %s /* */ // ///< {{ }} {% ( 1".split(),
    ", ",
    " ",
    "x" * 60,
]
DOC = [
    *TEXT,
    "\\",
    "\\ ",
    "\t",
    "\f",
    "\x85",
    "\u2028",
    "\u202e",
    "\u200d",
    "\ufeff",
    "\x1b",
    "@param",
    "<",
    '"',
]
KINDS = ["trs2", "trs2_additive", "trs3", "trs3d", "affine2", "affine3"]
TERMS = ["", "const", "optional", "optional const", "with", "without", "changed", "changed const"]
SUFFIXES = "Pack Key Span Slice Hooks Walk Children Set Has Next First Sort SortBy Local World Iter _ _get s 2D".split()
WORDS = """world import include extern enum struct component singleton pool tag hierarchy transform query prefab key in
typedef with optional changed const transient was World Id ID Mask Count Cursor Entity Singleton Pool WorldSave
EntityDestroy Class Near near far Unix vec3 Vec3 trs3 NULL true a A aB a_b AB a__b x_ _x""".split()
HEADER = """#pragma once
typedef struct { int a; } Outside;
struct Tagged { double a[2]; };
union Either { int a; float b; };
enum Choice { first_choice };
typedef float Row[3];
typedef void (*Callback)(void);
typedef struct { float x, y; } Point;
struct Shape { Point corners[2]; unsigned char shade; };
typedef struct { unsigned id; } Handle;
typedef enum { mode_off, mode_on = 4 } Mode;
typedef float Turn[4];
typedef short Pair[2];
"""
EXTERNS = ["Outside", "struct Tagged", "union Either", "enum Choice", "Row", "Callback"]
DESCRIPTIONS = [
    "extern Point { float x, y = 1; }",
    "extern struct Shape { Point corners[2]; uint8_t shade; }",
    "extern Handle : uint32_t;",
    "extern Mode { mode_off, mode_on = 4 }",
    "extern Turn : quat;",
    "extern Pair : short[2];",
]


class RandomSchema:
    """`files` holds game.ecs and what it needs. `identifiers` are names that may clash with C's."""

    def __init__(self, random, identifiers):
        self.random, self.identifiers = random, identifiers
        self.hostility = random.choice([0, 0.1, 0.5])
        self.names = []
        self.enums, self.records = {}, {}
        self.of_kind = {
            kind: [] for kind in ("struct", "pool", "hierarchy", "id", "tracked", "prefab", "relation")
        }
        self.indexed, self.groups = set(), []
        self.value_types = {}  # of components and transforms
        self.externs = random.sample(EXTERNS, random.choice([0, 0, 3]))
        self.constants, self.aliases = [], {}  # each alias has its base type and lengths
        described = DESCRIPTIONS * self.chance(0.5)
        if described:
            self.records["Point"] = [(".x", "float", ()), (".y", "float", ())]
            self.records["Shape"] = [(".corners", "Point", (2,)), (".shade", "uint8_t", ())]
            self.enums["Mode"] = ["mode_off", "mode_on"]
            self.aliases = {"Handle": ("uint32_t", ()), "Turn": ("quat", ()), "Pair": ("short int", (2,))}
        makers = [
            self.const,
            self.typedef,
            self.enum,
            self.record,
            self.record,
            self.record,
            self.tag,
            self.tag,
            self.empty_event,
            self.empty_relation,
            self.list_of,
            self.hierarchy,
            self.transform,
            self.query,
            self.prefab,
            self.prefab,
        ]
        items = [self.doc() + random.choice(makers)() for _ in range(random.choice([0, 1, 3, 8, 12, 20]))]
        items += [f"extern {name};" for name in self.externs] + described
        items += ['include "outside.h";', "include <stddef.h>;"] * bool(self.externs or described)
        random.shuffle(items)
        cut = random.choice([0, len(items) // 2])
        prefix = self.name("game") if self.chance(0.3) else "game"
        world = f"{self.doc()}world {prefix}{self.attributes('capacity = 100')};"
        self.files = {
            "game.ecs": "\n".join(
                [world, *['import "part.ecs";'] * random.randint(bool(cut), 2), *items[cut:]]
            ),
            "part.ecs": "\n".join(items[:cut]),
            "outside.h": HEADER,
        }

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, make, *counts):
        return [make() for _ in range(self.random.choice(counts))]

    def name(self, plain):
        choose = self.random.choice
        name = f"{plain}{len(self.names)}" + "_long" * choose([0] * 19 + [23])
        if self.chance(self.hostility):
            other = choose(self.names or WORDS)
            related = [other + choose(SUFFIXES), other.lower(), f"Game{other}", f"game_{other.lower()}_add"]
            name = choose(choose([WORDS, self.identifiers, related]))
        self.names.append(name)
        return name

    def doc(self):
        text = "".join(self.some(lambda: self.random.choice(DOC), 0, 1, 2, 5))
        closed = text.replace("*/", "* /")
        return self.random.choice(
            [""] * 6 + [f"///{text}\n", f"/** {closed}\n * {closed} */\n", f"//{text}\n"]
        )

    def attributes(self, *choices, always=()):
        chosen = [*always, *(choice for choice in choices if self.chance(0.3))]
        return f" [{', '.join(chosen)}{self.random.choice(['', ','])}]" if chosen else ""

    def was(self):
        return f"was = {self.name('old')}"

    def body(self, lines):
        indent = self.random.choice(["", "\t", "    "])
        inner = "".join(f"{self.doc()}{indent}{line}{' ///< x' * self.chance(0.1)}\n" for line in lines)
        return f" {{\n{inner}}}{';' * self.chance(0.2)}"

    def expression(self, depth=2):
        if depth == 0 or self.chance(0.3):
            values = [f"{enum}.{value}" for enum, values in self.enums.items() for value in values]
            return self.random.choice(OPERANDS + values[:5] + self.constants * 3)
        if self.chance(0.3):
            return f"{self.random.choice('-+~')}({self.expression(depth - 1)})"
        symbol = self.random.choice([*"+-*/%&|^", "<<", ">>"])
        return f"{self.expression(depth - 1)} {symbol} {self.expression(depth - 1)}"

    def text(self):
        return " ".join(self.some(lambda: f'"{self.random.choice(TEXT)}{self.random.choice(TEXT)}"', 1, 1, 3))

    def const(self):
        name = self.name("size")
        base = self.random.choice([*INTEGERS, *FLOATS, *self.enums])
        forms = [f"{name} = {self.expression()}", f"{base} {name} = {self.default(base)}"]
        if self.chance(0.5):
            self.constants.append(name)
            forms = [f"{name} = 3", f"uint8_t {name} = 1 + 2"]
        return f"const {self.random.choice(forms)};"

    def length(self, length):
        """Each of `constants` is 3."""
        return self.random.choice([length, *self.constants * (length == 3)])

    def typedef(self):
        name, base = self.name("Alias"), self.base_type()
        lengths = self.random.choice([(), (), (3,), (2, 3)])
        declared = f"{base} {name}" + "".join(f"[{self.length(length)}]" for length in lengths)
        if self.chance(0.2):
            declared, base, lengths = self.pointer(name), "void *", ()
        self.aliases[name] = (base, lengths)
        return f"typedef {declared};"

    def enum(self):
        name, values = self.name("Enum"), self.some(lambda: self.name("value"), 1, 2, 5)
        numbers = ["", "", "", " = 0", " = 1 << 30", " = -1", " = INT32_MIN", " = 4", f" = {values[0]} | 2"]
        lines = [
            f"{v}{self.random.choice(numbers[: 8 + bool(n)])}{self.attributes(self.was())},"
            for n, v in enumerate(values)
        ]
        self.enums[name] = values
        return f"enum {name}{self.attributes(self.was())}{self.body(lines)}"

    def base_type(self):
        keys = [f"key<{pool}>" for pool in self.of_kind["pool"]]
        groups = [
            INTEGERS,
            INTEGERS,
            FLOATS,
            VECTORS,
            ["entity", "string"],
            self.enums,
            self.records,
            self.aliases,
            keys,
            self.externs,
        ]
        return self.random.choice(list(self.random.choice([group for group in groups if group])))

    def pointer(self, name, depth=2):
        """Declares a pointer to data, to an array or to a function."""
        choose = self.random.choice
        qualifier = choose(["", "", "const ", "volatile ", "const volatile "])
        target = choose(
            [
                self.base_type(),
                "void",
                f"{choose(['struct', 'union'])} {self.name('Opaque')}",
                "struct GameWorld",
            ]
        )
        if depth and self.chance(0.4):
            forms = [
                self.base_type,
                lambda: self.pointer("", depth - 1),
                lambda: f"const {self.base_type()} p{choose(['', '[]', '[2][3]'])}",
            ]
            parameters = self.some(lambda: choose(forms)(), 0, 1, 3)
            listed = (
                ", ".join(parameters + ["..."] * self.chance(0.2)) if parameters else choose(["", "void"])
            )
            result = choose(
                [re.sub(r"Row|Pair|Turn|Alias\w*", "int", self.base_type()), "void", f"{target} *"]
            )  # These may be arrays
            return f"{qualifier}{result} (*{name})({listed})"
        if self.chance(0.2):
            return f"{qualifier}{self.base_type()} (*{name})[2]"
        return f"{qualifier}{target} {choose(['*', '**', '*const *'])}{name}"

    def braces(self, parts):
        """`parts` holds the designator, the base type and the lengths of each."""
        if self.chance(0.15):
            return self.random.choice(["{}", "{0}"])
        if self.chance(0.5):
            count = self.random.randint(1, len(parts))
            return "{" + ", ".join(self.default(*part[1:]) for part in parts[:count]) + "}"
        chosen = self.some(lambda: self.random.choice(parts), 1, 2)
        return "{" + "".join(f"{at} = {self.default(*part)}, " for at, *part in chosen) + "}"

    def default(self, base, lengths=()):
        choose = self.random.choice
        if lengths:
            if base in ("char", "uint8_t") and lengths[0] > 9 and len(lengths) == 1:
                return self.text()
            parts = [(f"[{at}]", base, lengths[1:]) for at in range(min(3, lengths[0]))]
            return (
                self.braces(parts)
                if self.chance(0.8)
                else f"{{[0]{'[0]' * len(lengths[1:])} = {self.default(base)}}}"
            )
        if base in self.aliases:
            return self.default(*self.aliases[base])
        if base in INTEGERS:
            lowest, highest = INTEGERS[base]
            masks = ["~0", "~1u", "~0ull << 3"] * (lowest == 0 and highest > 127)
            return choose([str(lowest), str(highest), hex(highest - 1), "{1}", self.expression(), *masks])
        if base == "mat4":
            return choose(["{0}", "{[5] = 2}", "{" + ", ".join(self.random.choices(REALS[:6], k=16)) + "}"])
        if base in VECTORS:
            return self.braces([(f".{axis}", "float") for axis in "xyzw"[: VECTORS[base]]])
        if base in self.enums:
            return " | ".join(self.some(lambda: choose(["", f"{base}."]) + choose(self.enums[base]), 1, 1, 2))
        if parts := self.records.get(base):
            at, inner, lengths = choose(parts)
            deeper = [(at + part[0], *part[1:]) for part in self.records.get(inner, []) if not lengths]
            return f"{{{deeper[0][0]} = {self.default(*deeper[0][1:])}}}" if deeper else self.braces(parts)
        if base in ("string", "const char *"):
            return self.text()
        return choose(REALS if base in FLOATS else ["0", "{0}", "NULL"])

    def hints(self, base):
        if base not in (*INTEGERS, *FLOATS, *VECTORS):
            return []
        choose = self.random.choice
        return [
            f"min = {choose([0, -1, 0.5, 'INT64_MIN'])}",
            f"max = {choose([1, 'DBL_MAX', self.expression(1)])}",
        ]

    def label(self, parts):
        name, attribute = self.name("field"), self.random.choice(["label", "label = true"])
        base, lengths, rest = self.random.choice(
            [("string", (), ""), ("char", (40,), "[40]"), ("char", (40,), "[40] [text]")]
        )
        parts.append((f".{name}", base, lengths))
        return f"{base} {name}{rest} [{attribute}];"

    def field(self, parts):
        name, base = self.name("field"), self.random.choice([self.base_type()] * 9 + ["const char *"])
        lengths = self.random.choice([()] * 6 + [(1,), (3,), (2, 2), (1, 2, 1), (200,) * (base in INTEGERS)])
        declarator = name + "".join(f"[{self.length(length)}]" for length in lengths)
        keyword = "enum " * (base in self.enums) + "struct " * (base in self.records)
        declared = f"{keyword * self.chance(0.2)}{base} {declarator}"
        if self.chance(0.2):
            declared, base = self.pointer(declarator), "void *"
        parts.append((f".{name}", base, lengths))
        after = [
            self.attributes("transient", self.was(), *self.hints(base)),
            f" = {self.default(base, lengths)}" * self.chance(0.6),
        ]
        declared += "".join(self.random.sample(after, 2))
        if "*" not in base and self.chance(0.2):
            other = self.name("field")
            parts.append((f".{other}", base, (1,)))
            declared += f", {other}[{self.random.choice(['2 - 1', self.expression(1)])}]"
        return f"{declared};"

    def partly_live(self, name, parts, selectors, depth=2):
        """Declares a text, a counted array or a union. Counts and tags are added to `selectors`."""
        choose = self.random.choice
        form = choose(["text", "count", *["union"] * 2 * bool(self.enums and depth)])
        if form == "text":
            lengths = choose([(40,), (2, 40)])
            parts.append((f".{name}", "char", lengths))
            after = [
                choose([" [text]", " [text = true]"]),
                f" = {self.default('char', lengths)}" * self.chance(0.5),
            ]
            return f"char {name}{''.join(f'[{n}]' for n in lengths)}{''.join(self.random.sample(after, 2))};"
        selector = self.name(form)
        if form == "count":
            base = self.base_type()
            selectors.append(
                f"{choose(['int', 'uint8_t', 'size_t', 'int64_t'])} {selector} = {choose([0, 3, 3])};"
            )
            parts.append((f".{name}", base, (3,)))
            return f"{base} {name}[{self.length(3)}] [count = {selector}];"
        enum = choose(list(self.enums))
        values = self.enums[enum]
        selectors.append(f"{enum} {selector} = {choose(values)};")
        members = []
        for value in self.random.sample(values, self.random.randint(1, min(3, len(values)))):
            base = self.base_type()
            plain = f"{base} {value}{f' = {self.default(base)}' * self.chance(0.5)};"
            members.append(self.partly_live(value, [], selectors, depth - 1) if self.chance(0.4) else plain)
        return f"union [tag = {selector}] {{ {' '.join(members)} }} {name * (depth < 2 or self.chance(0.5))};"

    def key(self, parts):
        name, attribute = self.name("field"), self.random.choice(["unique", "indexed", "indexed = true"])
        keys = [f"key<{pool}>" for pool in self.of_kind["pool"]]
        base = self.random.choice([*INTEGERS, *self.enums, *keys, *["entity", "string", "text"] * 4])
        if base == "text":
            parts.append((f".{name}", "char", (40,)))
            return f"char {name}[40] [text] [{attribute}];"
        parts.append((f".{name}", base, ()))
        return f"{base} {name} [{attribute}];"

    def record(self):
        kind = self.random.choice(
            ["struct", "component", "component", "singleton", "pool", "event", "relation"]
        )
        name, parts = self.name(kind.title()), []
        choices = [self.was(), f"align = {self.random.choice([1, 2, 8, 16, 64, 4096])}"]
        choices += [f"capacity = {self.random.choice([3, 64, 1000])}", "hooks"] * (
            kind in ("component", "pool")
        )
        choices += [self.random.choice(["direct", "direct", "packed"]), "tracked"] * (kind == "component")
        choices += ["capacity = 5", "transient"] * (kind == "event")
        choices += ["capacity = 5", "single", "symmetric", "hooks"] * (kind == "relation")
        choices += ["transient"] * (kind in ("component", "singleton") and self.chance(0.3))
        attributes = self.attributes(*choices)
        self.of_kind.get("id" if kind == "component" else kind, []).append(name)
        self.of_kind["tracked"] += [name] * ("tracked" in attributes)
        lines = self.some(lambda: self.field(parts), *[1, 2, 3, 6] * 10, 0)
        for _ in range(self.random.choice([0, 0, 1, 2])):
            selectors = []
            declared = self.partly_live(self.name("field"), parts, selectors)
            lines.append(" ".join(self.random.sample([declared, *selectors], len(selectors) + 1)))
        if kind == "component" and "transient" not in attributes and self.chance(0.3):
            lines += self.some(lambda: self.key(parts), 1, 1, 3)
            self.indexed.add(name)
        if kind in ("component", "pool") and "transient" not in attributes and self.chance(0.2):
            lines.append(self.label(parts))
        self.records[name] = parts
        self.value_types[name] = name
        return f"{kind} {name}{attributes}{self.body(lines)}"

    def empty_event(self):
        ending = self.random.choice([";", " {}"])
        return f"event {self.name('Event')}{self.attributes('capacity = 5', 'transient', self.was())}{ending}"

    def empty_relation(self):
        name = self.name("Link")
        self.of_kind["relation"].append(name)
        return f"relation {name}{self.attributes('single', 'symmetric', 'hooks', self.was())};"

    def tag(self):
        name = self.name("Tag")
        self.of_kind["id"].append(name)
        trees = self.of_kind["hierarchy"]
        inherited = [f"inherited = {self.random.choice(trees)}"] if trees else []
        excluded = self.random.choice(["excluded", "excluded, tracked"])
        choices = self.random.choice([[excluded, *inherited, "transient"], [f"group = {self.group()}"]])
        return f"tag {name}{self.attributes(*choices, 'hooks', self.was())};"

    def group(self):
        if not self.groups or self.chance(0.2):
            self.groups.append(self.name("Group"))
        return self.random.choice(self.groups)

    def list_of(self):
        name, element = self.name("List"), self.random.choice([self.base_type()] * 9 + ["const char *"])
        attributes = self.attributes("capacity = 50", "tracked", "hooks", "transient", self.was())
        self.of_kind["id"].append(name)
        self.of_kind["tracked"] += [name] * ("tracked" in attributes)
        return f"list {name} : {element}{attributes};"

    def hierarchy(self):
        name = self.name("Tree")
        self.of_kind["hierarchy"].append(name)
        ends = f"on_destroy = {self.random.choice(['orphan', 'cascade'])}"
        loops = f"loops = {self.random.choice(['report', 'refuse'])}"
        return f"hierarchy {name}{self.attributes(ends, loops, self.was())};"

    def transform(self):
        if not self.of_kind["hierarchy"]:
            return self.hierarchy()
        name, tree = self.name("Place"), self.random.choice(self.of_kind["hierarchy"])
        kind, attributes = self.random.choice(KINDS), self.attributes("hooks", self.was())
        if self.of_kind["struct"] and self.chance(0.6):
            kind = self.random.choice(self.of_kind["struct"])
            attributes = self.attributes(
                "hooks", f"invert = {self.name('undo')}", always=[f"compose = {self.name('join')}"]
            )
        self.of_kind["id"].append(name)
        self.of_kind["tracked"].append(name)
        self.value_types[name] = kind
        return f"transform {name} : {kind} in {tree}{attributes};"

    def query(self):
        ids, lines = self.of_kind["id"], []
        relations = self.of_kind["relation"]
        if relations and self.chance(0.5):
            lines.append(f"{self.random.choice(['with', 'without'])} {self.random.choice(relations)};")
        targets = self.random.sample(ids, self.random.randint(0, min(5, len(ids))))
        if len(targets) > 1 and self.chance(0.3):
            lines.append(f"any {targets.pop()}, {targets.pop()};")
        for target in targets:
            tracked = target in self.of_kind["tracked"]
            form = self.random.choice(TERMS if tracked else TERMS[:6])
            form += " const" * (target in self.indexed and form in ("", "optional"))
            lines.append(f"{form} {target};".lstrip())
            lines += [f"changed {target};"] * (tracked and form in TERMS[:5] and self.chance(0.3))
        return f"query {self.name('Query')}{self.body(lines)}"

    def member_value(self, target):
        base = self.value_types.get(target)
        if base in KINDS:
            axes = "vec2" if "2" in base else "dvec3"
            return " = " + self.braces([(".position", axes, ())])
        return f" = {self.default(base)}" if base else ""

    def prefab(self):
        ids, bases = self.of_kind["id"], self.of_kind["prefab"]
        targets = self.random.sample(ids, self.random.randint(0, min(5, len(ids))))
        lines = [f"{target}{self.member_value(target) * self.chance(0.7)};" for target in targets]
        base = f" : {self.random.choice(bases)}" if bases and self.chance(0.6) else ""
        bases.append(self.name("Prefab"))
        return f"prefab {bases[-1]}{base}{self.attributes(self.was())}{self.body(lines)}"


def damaged(text, random):
    """The bytes of a schema after a few of its tokens or bytes were changed."""
    if random.random() < 0.7:
        pieces = [piece.encode() for piece in re.findall(r"\w+|\s+|.", text)]
        others = pieces + [word.encode() for word in [*WORDS, *OPERANDS, *"{}[]()<>=,;:.*#\"'"]]
    else:
        pieces = [bytes([byte]) for byte in text.encode(random.choice(["utf-8"] * 5 + ["utf-16"]))]
        others = [bytes([byte]) for byte in range(256)]
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces) + 1)
        removed = random.choice([0, 1, 1, 1, 1, 5, len(pieces)])
        pieces[at : at + removed] = random.choices(others, k=random.choice([0, 1, 1, 2]))
    return b"".join(pieces)
