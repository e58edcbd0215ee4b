"""Thompson's NFA, the subset construction, minimisation, and questions about a language."""
