"""Every limit on a schema. docs/schema.md lists the same figures."""

SOURCE_BYTES = 2 * 1024 * 1024  # a schema and its imports together
FILES = 256
TOKENS = 1 << 18  # a comment counts as one; this is what bounds the time to read a schema
DECLARATIONS = 16384
IDS = 4096
EXCLUDED_TAGS = 64  # each is a term of every query
INDEXES = 1024
HIERARCHIES = 32
TREE_ORDERS = 1 << 15  # each packed component gets calls for each hierarchy
QUERY_TERMS = 64
QUERY_TERMS_IN_ALL = 1 << 17  # with the excluded tags that each query skips
PREFAB_MEMBERS_IN_ALL = 1 << 16  # with those that each prefab inherits
NAME_LENGTH = 128  # of a number too
TEXT_BYTES = 4095  # the longest string literal that C11 guarantees
NESTING = 32  # of brackets in the source, and of types inside types
TYPEDEF_PARTS = 128  # the names, pointers, arrays and functions in one, with the typedefs that it uses
VALUES_PER_TYPE = 1 << 24  # bounds the length of an array too
DEFAULT_VALUES = 1 << 16  # in one type's initialiser; a byte of text or a pair of braces counts as one
DEFAULT_VALUES_IN_ALL = 1 << 18
CAPACITY = 1 << 30
ALIGNMENT = 4096
ERRORS_SHOWN = 20
