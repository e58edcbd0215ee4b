"""Assignments: questions over the subjects' markers, from the sheet to the gradebook."""
