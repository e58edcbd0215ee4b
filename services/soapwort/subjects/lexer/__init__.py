"""Lexers: token rules, and the longest-match scanner made from them."""
