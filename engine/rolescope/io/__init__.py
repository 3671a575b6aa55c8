"""Graphs in from files and other libraries, and named results out."""

import os

# Arrow's own allocator reserves 1 GB of address space, which starves NumPy under a memory cap.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
