"""Regular languages: regexes, Thompson's NFA, the subset construction and minimisation."""
