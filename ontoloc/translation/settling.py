"""Labels that need no model: the glossary or the memory has them whole (Arčan's exclusive mode)."""

from ontoloc import limits
from ontoloc.concepts import Pair, Role
from ontoloc.proposals import Proposal, Request
from ontoloc.translation.choosing import ALTERNATIVES
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.register import REPEATS, Register
from ontoloc.translation.repair import regional, with_capitals
from ontoloc.translation.soundness import defect
from ontoloc.translation.words import rejects, same_key

# These are conventions, not estimates: a glossary is right by definition, and a person's wording for the same
# text elsewhere usually is.
_BINDING = 1.0
_REUSED = 0.9


def settle(request: Request, knowledge: Knowledge, register: Register) -> Proposal | None:
    text = request.text.strip()
    if len(text) > limits.LABEL_CHARACTERS:
        return Proposal("", reason=f"it is longer than {limits.LABEL_CHARACTERS:,} characters")
    if not text:
        return Proposal("", reason="the source is blank")
    if not any(map(str.isalpha, text)):
        wordings, confidence, reason = [text], _BINDING, "nothing to translate"
    elif wordings := _prescribed(request, knowledge):
        confidence, reason = _BINDING if len(wordings) == 1 else _REUSED, "glossary"
    else:
        (wordings, reason), confidence = _reused(request, knowledge, register), _REUSED
    wordings = [wording for wording in wordings if not rejects(request, wording)]
    if not wordings:
        return None
    wordings = [wording for wording in wordings if not register.repeats(request, wording)]
    if not wordings:
        return REPEATS
    register.enter(request, wordings[0])
    return Proposal(wordings[0], confidence, reason, tuple(wordings[1 : ALTERNATIVES + 1]))


def _prescribed(request: Request, knowledge: Knowledge) -> list[str]:
    """Where the glossary has several equivalents, the one given for this concept comes first."""
    entries = sorted(
        knowledge.glossary.whole(request.text), key=lambda entry: entry.concept != request.concept
    )
    return list(dict.fromkeys(entry.target for entry in entries))


def _may_be_another_sense(request: Request, pairs: list[Pair], knowledge: Knowledge) -> bool:
    """A single word that this vocabulary also has for another concept."""
    concepts = knowledge.context.vocabulary.concepts
    elsewhere = any(pair.concept in concepts for pair in pairs)
    return bool(pairs) and " " not in request.text and (elsewhere or knowledge.is_homograph(request.text))


def _reused(request: Request, knowledge: Knowledge, register: Register) -> tuple[list[str], str]:
    """A wording that another concept has, or one of several, is left to compete: it may be another sense."""
    memory = knowledge.memory
    if not memory:
        return [], ""
    pairs = memory.pairs_of(request.text)
    own = [pair for pair in pairs if pair.concept == request.concept]
    lent = not own and request.role is Role.PREFERRED and memory.lent_to(knowledge.concept(request.concept))
    if lent:
        text, reason = lent, "label of a mapped concept"
    elif not own and _may_be_another_sense(request, pairs, knowledge):
        return [], ""
    elif len({same_key(pair.target) for pair in own or pairs}) == 1:
        pair = (own or pairs)[0]
        text, reason = pair.target, "memory"
        if pair.source[:1] != request.text[:1]:
            text = with_capitals(text, request.text, knowledge)
    else:
        return [], ""
    text = regional(text, knowledge.target)
    if not own and (register.rivals(request, text) or defect(text, request.text)):
        return [], ""
    terms = knowledge.glossary.inside(request.text)
    return [] if terms and knowledge.glossary.breaches(text, terms) else [text], reason
