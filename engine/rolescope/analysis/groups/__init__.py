"""The places of nodes within and between groups, such as departments or communities."""
