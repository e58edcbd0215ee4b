"""Programs whose tasks share semaphores."""
