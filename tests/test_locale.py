import re
from pathlib import Path
from string import Formatter

import bowlgame
from bowlgame.locale import LANGUAGES, messages, say

SOURCE = Path(bowlgame.__file__).parent
AREAS = [path.stem for path in SOURCE.glob("locale/*.toml")]
MESSAGES = {f"{area}.{name}": texts for area in AREAS for name, texts in messages(area).items()}
CODE = "".join(
    p.read_text(encoding="utf-8") for p in SOURCE.rglob("*") if p.suffix in (".py", ".html")
)
NAMED = set(re.findall(rf"""["']((?:{"|".join(AREAS)})\.[\w-]+)(?<!-)(?<!\.html)["']""", CODE))
COMPOSED = (
    "games.",
    "options.",
    "stats.",
    "check.",
    "sheet.place-",
    "web.price-",
    "book.conflict-",
)


def test_both_languages_take_the_same_values():
    for key, texts in MESSAGES.items():
        fields = [
            {field for _, field, _, _ in Formatter().parse(texts[lang]) if field}
            for lang in LANGUAGES
        ]
        assert fields[0] == fields[1], key


def test_every_message_that_is_named_exists_and_none_is_unused():
    assert NAMED - MESSAGES.keys() == set()
    assert [key for key in MESSAGES.keys() - NAMED if not key.startswith(COMPOSED)] == []


def test_plurals():
    assert [say("files.more-warnings", "en", count=n) for n in (1, 2)] == [
        "1 more warning",
        "2 more warnings",
    ]
