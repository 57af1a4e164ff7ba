from collections import defaultdict


def totals(outcome):
    found = defaultdict(list)
    for row in outcome.lines:
        if not row["message"]:
            found[row["player"]].append(row["total"])
    return dict(found)
