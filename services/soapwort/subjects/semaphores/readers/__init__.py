"""Reading a program with semaphores."""
