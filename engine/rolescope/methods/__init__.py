"""Node embedding methods: one a file, all behind one interface and one registry."""
