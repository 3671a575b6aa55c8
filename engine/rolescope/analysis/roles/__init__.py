"""From a map to answers: roles, look-alikes, what-if, and a choice of α and T."""
