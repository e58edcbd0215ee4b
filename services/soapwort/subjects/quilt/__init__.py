"""Quilt: a language whose values are rectangles of patterned squares."""
