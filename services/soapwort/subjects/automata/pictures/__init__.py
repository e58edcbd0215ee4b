"""State diagrams and transition tables."""
