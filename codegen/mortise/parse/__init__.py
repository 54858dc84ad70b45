"""Reads a schema and its imports into a syntax tree."""
