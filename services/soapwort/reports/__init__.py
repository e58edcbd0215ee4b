"""A result in sentences and tables, for a terminal, Markdown, LaTeX and CSV."""
