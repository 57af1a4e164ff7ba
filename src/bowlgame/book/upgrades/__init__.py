"""What a new format needs beyond its SQL. It runs after all the SQL, so it is today's code."""

from bowlgame.book.upgrades import format_2, format_3

UPGRADES = {2: format_2.STEPS, 3: format_3.STEPS}
