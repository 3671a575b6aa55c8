"""Results in, Plotly figures out, for the pages, the command line and notebooks."""
