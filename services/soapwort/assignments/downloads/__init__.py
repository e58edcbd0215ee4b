"""A class's files, as a learning platform hands them over, matched to students and questions."""
