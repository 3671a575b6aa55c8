"""Timings, one script an area. ``python -m benchmarks`` runs the main ones."""
