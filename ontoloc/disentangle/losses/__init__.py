"""One loss a file. Equation numbers are those of Tian et al. (2023). Each loss is a mean over the labels."""
