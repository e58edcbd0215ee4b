"""Reading a graph in each notation that people use."""
