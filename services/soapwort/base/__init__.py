"""What every layer shares: source positions, diagnostics, budgets and graph algorithms."""
