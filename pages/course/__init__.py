"""The lessons, one a file. Each computes its own answer with the library."""
