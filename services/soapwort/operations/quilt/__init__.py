"""What the Quilt service does."""
