"""Questions asked of a graph and its embedding. Results are arrays and tables."""
