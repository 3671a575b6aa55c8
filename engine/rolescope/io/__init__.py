"""Graphs in from files and other libraries, and named results out."""
