"""The small languages of the course: the calculator and Quilt."""
