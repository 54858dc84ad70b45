"""Turns the syntax tree into a model, assigns its C names, and reports what is wrong."""
