"""Graphs to start from: offline samples, seeded generators and a catalogue of real graphs."""
