"""What speaks for and against each candidate: one file, and one group of the ranker's columns, per source."""
