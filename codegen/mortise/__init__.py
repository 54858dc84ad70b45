"""The Mortise generator: a schema in, a typed C entity-component library out."""

__version__ = "0.1.0"

# Generated code compiles only against a runtime that carries the same number.
ABI = 1
