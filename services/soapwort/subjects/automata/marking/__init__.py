"""How far a wrong answer is from the reference: its score, and an edit that mends it."""
