"""Scheduling processes on one processor."""
