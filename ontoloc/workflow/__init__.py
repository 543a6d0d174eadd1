"""The jobs that tie the parts together. The output is a function of the input and the ledger."""

from ontoloc.workflow.applying import apply
from ontoloc.workflow.auditing import audit
from ontoloc.workflow.desk import export, review, status
from ontoloc.workflow.graphs import translate_graph
from ontoloc.workflow.job import Job, Selection
from ontoloc.workflow.results import Audit, Desk, Export, LanguageResult, Result, Status
from ontoloc.workflow.translating import means, translate

__all__ = [
    "Audit",
    "Desk",
    "Export",
    "Job",
    "LanguageResult",
    "Result",
    "Selection",
    "Status",
    "apply",
    "audit",
    "export",
    "means",
    "review",
    "status",
    "translate",
    "translate_graph",
]
