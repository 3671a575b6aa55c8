"""Compiled loops over arrays. Methods import them when they run, as Numba is slow to load."""
