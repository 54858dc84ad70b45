"""Turns a checked model into text, and writes the files.

Only `render` and `templates` import Jinja2, so that the commands that generate nothing start quickly.
"""
