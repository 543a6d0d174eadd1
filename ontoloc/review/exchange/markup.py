"""Writing XML."""

from ontoloc.review.exchange.shown import UNWRITABLE

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def escaped(text: str) -> str:
    """Fit for an element and for an attribute in double quotes."""
    text = UNWRITABLE.sub("", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("\r", "&#13;")
