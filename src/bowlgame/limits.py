"""How much the core accepts. The ranges of options stand beside the options, in `rules`."""

MOST_ENTRIES = 20_000
"""Shots and decisions in one game."""

MOST_CHARACTERS = 200_000
"""The text of one game."""

MOST_DIGITS = 9
"""One number in a text."""

MOST_POINTS = 999_999_999
"""What a club's own formula can reach."""

MOST_DESCRIPTION_LENGTH = 2_000
MOST_RULE_FILE_BYTES = 64_000
MOST_DOTS_IN_A_RULE_LINE = 100

MOST_EDGES = 120_000
"""The state budget: steps in the graph behind bounds, odds and the fast paths."""

MOST_COUNTING_BYTES = 3_000_000_000
"""The bytes that counting all games may add up, which is what its time grows with."""

MOST_FORECAST_STEPS = 20_000_000
"""The additions behind an exact forecast. Beyond them it is simulated."""

MOST_PLAYERS = 48
MOST_NAME_LENGTH = 60
MOST_HANDICAP = 9_999
MOST_CENTS = 999_999
MOST_CASH_CENTS = 99_999_999
MOST_TIMES_FINED = 999
MOST_TEXT_LENGTH = 200
MOST_STATEMENT_LINES = 5_000
MOST_DAYS_AHEAD = 366
MOST_LIST_ITEMS = 100
"""An option that is a list."""

MOST_TEAMS = 1_000
MOST_WEEKS = 400
MOST_GAMES_A_NIGHT = 24
MOST_ROUNDS = 24
"""The fixtures of one team on one day."""

MOST_SEASON_FILE_BYTES = 2_000_000

MOST_ENTRANTS = 5_000
MOST_IN_A_ROUND_ROBIN = 100
MOST_STAGES = 20
MOST_GAMES_A_STAGE = 99
MOST_IN_A_TEAM = 12
MOST_REENTRIES = 20
MOST_SIDE_BRACKETS = 50
"""That one entrant can ask for."""

MOST_LANES = 200

MOST_LINE_CHARACTERS = 200_000
MOST_COLUMNS = 1_100
MOST_LINES_IN_A_CELL = 30
MOST_ROWS_ABOVE_TITLES = 50
MOST_ROWS_PREVIEWED = 2_000
MOST_CELLS = 10_000_000
MOST_CELLS_BEYOND_BYTES = 100_000
"""A real cell takes several bytes of its file, but an .ods can repeat one without end."""

MOST_ROWS_WRITTEN = 1_048_576
MOST_PIPED_BYTES = 1_000_000_000
MOST_UNPACKED_BYTES = 500_000_000
MOST_WORKBOOK_MEMORY = 2_000_000_000
MOST_WORKBOOK_SECONDS = 120

MOST_BODY_BYTES = 100_000
MOST_BODY_SECONDS = 15
MOST_UPLOAD_BYTES = 20_000_000
MOST_BACKUP_BYTES = 200_000_000
MOST_UPLOAD_SECONDS = 120
MOST_STREAMS = 400
MOST_REQUEST_ID_LENGTH = 200

MOST_WRONG_KEYS = 10
MOST_SECONDS_OF_WORK = 120
SECONDS_OF_A_THROTTLE = 300
"""In which one address of a hosted server may use up those two."""

MOST_SECONDS_WAITING = 20
"""For another program's lock on the scorebook."""

MOST_BYTES_CHECKED_AT_OPENING = 10_000_000
"""A larger scorebook is checked whole only with each day's backup."""

MOST_MINUTES_OF_BACKUP_LAG = 10
"""Of such a larger book, while a script feeds it an unfinished match."""
