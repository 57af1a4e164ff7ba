DAY = "--date 2025-03-07"


def balances(club, flags=""):
    return {row["name"]: row["balance"] for row in club(f"club cash {flags}")["people"]}
