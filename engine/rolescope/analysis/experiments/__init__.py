"""The papers' experiments, for any graph and method: classification, consistency and shapes."""
