"""Writes docs/games.md from the catalogue: `.venv/bin/python tools/games_page.py`."""

from pathlib import Path
from textwrap import fill

from bowlgame.rules.catalogue import CATALOGUE, FAMILIES
from bowlgame.views.describe import example_of, game_name, option_help, rules_in_words

PAGE = Path(__file__).resolve().parent.parent / "docs" / "games.md"
HEAD = """\
<!-- Written by tools/games_page.py from the catalogue and its texts. Edit those. -->
# Games

Clubs disagree on nearly every Kegelspiel, and many of these rest on one club's description. Each
text below gives the default reading; options and [house rules](commands.md#house-rules) change it.
The last five sections are the families from which a club defines games of its own.
`bowlgame games ID --lang de` gives a text in German. Case, hyphens, spaces and umlauts do not
matter in a game's name.

In all Kegeln games a gutter ball (Pudel, `G` or `P`) differs from a clean miss (`0`). A Kranz (`K`)
is a shot at a full rack that leaves only the centre pin; a plain `8` is none.
"""


def page() -> str:
    parts = [HEAD]
    for game in (*CATALOGUE.values(), *FAMILIES.values()):
        names = ", ".join(f"`{name}`" for name in (game.id, *game.aliases))
        rows = (
            f"| `{option.name}` | `{option.value}` | {option.allowed} | {option.meaning} |\n"
            for option in option_help(game, "en")
        )
        parts.append(
            f"## {game_name(game, 'en')}\n\n{names}\n\n{fill(rules_in_words(game, 'en'), 100)}\n\n"
            f"```text\n{fill(example_of(game, 'en'), 90, break_on_hyphens=False)}\n```\n\n"
            f"| Option | Default | Range | Meaning |\n|---|---|---|---|\n{''.join(rows)}"
        )
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
