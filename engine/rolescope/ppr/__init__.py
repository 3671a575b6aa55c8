"""Return probabilities, and the PPR sequences that follow from them."""
