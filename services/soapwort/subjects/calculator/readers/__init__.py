"""Reading and printing expressions."""
