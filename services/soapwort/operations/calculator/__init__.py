"""What the Calculator service does."""
