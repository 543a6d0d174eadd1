"""One reader per format of dictionary. Each yields articles, which say more than entries."""
