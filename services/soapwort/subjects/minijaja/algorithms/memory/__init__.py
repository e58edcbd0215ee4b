"""The course's memory: a stack of quadruplets, and a heap for the cells of arrays."""
