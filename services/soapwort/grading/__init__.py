"""What every grader shares: markers, the two-round runner and scores."""
