"""Translate the labels of OWL ontologies and SKOS thesauri on your own machine."""
