"""Any Ding line and any dictd entry give articles whose wordings are clean."""

import sys

import atheris

with atheris.instrument_imports(include=["ontoloc.terminology"]):
    from ontoloc.terminology.dictionaries import dictd, ding


def check(data):
    text = data.decode(errors="ignore")
    left, _, right = text.partition("::")
    for articles in (ding.parse_line(left, right), dictd.parse_entry(text, reverse=len(data) % 2 == 0)):
        for article in articles:
            assert 0 <= article.part < article.parts
            for form in (*article.sources, *article.targets):
                assert form.text
                assert form.text == " ".join(form.text.split())
                assert form.word_class in ("", "noun", "adjective", "verb")


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
