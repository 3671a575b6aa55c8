"""The PyTorch side of the neural methods, which import it only when they run."""
