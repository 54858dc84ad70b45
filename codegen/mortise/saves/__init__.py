"""Reads, prints and compares saves by docs/save-format.md alone, sharing nothing with the runtime."""
