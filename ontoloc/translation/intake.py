"""The gate through which every wording becomes a candidate."""

from dataclasses import dataclass

from ontoloc.nmt.decoder import Hypothesis
from ontoloc.nmt.tokenizer import Tokenizer
from ontoloc.translation import repair, soundness
from ontoloc.translation.draft import Candidate, Draft, Origin
from ontoloc.translation.knowledge import Knowledge
from ontoloc.translation.words import rejects, same_key, words_of


@dataclass(frozen=True)
class Intake:
    knowledge: Knowledge
    tokenizer: Tokenizer
    trained: bool  # a model that has learnt the vocabulary's habits is left its articles and numbers

    def mend(self, text: str, source: str) -> str:
        """The model's output without the marks of a sentence, and with the source's special characters."""
        text = repair.restore_characters(text, source, self.tokenizer.copied)
        grammar = self.knowledge.grammar
        text = repair.without_stop(repair.restore_letters(text, grammar), source, grammar)
        if self.trained:
            return text
        return repair.with_hyphen(
            repair.without_article(text, source, self.knowledge.source_grammar, grammar), grammar
        )

    def offer(
        self, draft: Draft, text: str, origin: Origin, written: Hypothesis | None = None
    ) -> Candidate | None:
        """Add a wording to the draft, unless it is broken or was rejected."""
        knowledge = self.knowledge
        text = repair.regional(text, knowledge.target)
        if same_key(text) not in draft.candidates:
            if defect := self._defect(draft, text, written):
                draft.defect = draft.defect or defect
                return None
            if not (self.trained and written):
                text = repair.with_capitals(text, draft.text, knowledge)
        return draft.add(text, origin, written.score if written else None)

    def _defect(self, draft: Draft, text: str, written: Hypothesis | None) -> str | None:
        if written and not written.finished:
            return "it does not end"
        if rejects(draft.request, draft.shape.restore(text)):
            return "it was rejected"
        if self._strays(text, draft):
            return "it strays into the source language"
        # Without digits of its own, the source may have the number in words: "twentieth century".
        if (
            not self.trained
            and soundness.added_number(text, draft.text)
            and any(map(str.isdigit, draft.text))
        ):
            return "it adds a number"
        return soundness.defect(text, draft.text)

    def _strays(self, text: str, draft: Draft) -> bool:
        """A model that is at a loss may write some sentence in English, with little words of its own."""
        source, target = self.knowledge.source_grammar, self.knowledge.grammar
        words = words_of(text) if text.count(" ") > 2 else ()
        foreign = [word for word in words if source.is_little(word) and not target.is_little(word)]
        return sum(len(word) > 2 and word not in draft.words for word in foreign) >= 2
