"""One reader per format of term file. Each yields entries."""
