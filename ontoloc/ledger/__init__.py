"""The ledger: a Babelon table that holds every proposal and decision."""

from ontoloc.ledger.deciding import Outcome, decide
from ontoloc.ledger.reading import read_ledger
from ontoloc.ledger.rows import Action, Conflict, Decision, Key, Row, State
from ontoloc.ledger.storing import editing, record
from ontoloc.ledger.table import Ledger, trusted_pairs
from ontoloc.ledger.writing import write_ledger

__all__ = [
    "Action",
    "Conflict",
    "Decision",
    "Key",
    "Ledger",
    "Outcome",
    "Row",
    "State",
    "decide",
    "editing",
    "read_ledger",
    "record",
    "trusted_pairs",
    "write_ledger",
]
