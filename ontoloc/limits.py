"""Sizes past which input is refused, each well above what real vocabularies need."""

FILE_BYTES = 4 * 1024**3
UNPACKED_BYTES = 4 * 1024**3
UNPACKED_RATIO = 200  # RDF packs about 20 to 1; a bomb, about 1,000 to 1
NESTING = 256
ENTITY_CHARACTERS = 100_000  # of one XML entity, fully expanded
ENTITY_RATIO = 10  # of an XML file's text, expanded, to the file
SMALL_BYTES = 16 * 1024**2  # up to this size, neither ratio applies
LABEL_CHARACTERS = 1_000  # of one label, or one sentence of a note
