"""The ledger: a Babelon table that holds every proposal and decision."""
