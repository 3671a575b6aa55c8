"""Match the nodes of two graphs from structure alone. :mod:`.align` tells the steps in order."""
