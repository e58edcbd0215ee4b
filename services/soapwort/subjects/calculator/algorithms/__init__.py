"""Evaluating an expression exactly."""
