"""A season's money, as tables and as JSON."""

from collections import Counter
from typing import Any

from bowlgame.app.seasons.cash import CashReport
from bowlgame.files.formats.xlsx_writer import Heading
from bowlgame.league.cash import SeasonCash, Share
from bowlgame.league.fees import Fee
from bowlgame.league.prizes import AwardPrize
from bowlgame.locale import say
from bowlgame.values.money import Money
from bowlgame.views.club import account_json
from bowlgame.views.tables import Table, titled


def cash_json(report: CashReport) -> dict[str, Any]:
    cash, (teams, awards, _) = report.cash, report.prizes
    people = [
        account_json(cash.sums, person.name) | {"name": person.short_name, "team": team}
        for person, team in cash.teams.items()
    ]
    prizes = [{"team": prize.team, "amount": prize.total} for prize in teams]
    prizes += (
        {"team": a.team, "amount": a.total, "award": a.kind, "name": a.name or None} for a in awards
    )
    payouts = [
        {"team": each.team, "name": each.person and each.person.short_name, "weeks": each.weeks}
        | {"prize": each.share + each.awards, "withheld": each.withheld, "amount": each.total}
        for each in report.payouts
    ]
    funds = {part: amount.cents for part, amount in cash.funds._asdict().items()}
    return {"people": people, "funds": funds, "prizes": prizes, "payouts": payouts}


def funds_table(cash: SeasonCash, lang: str) -> Table:
    rows = [
        [say(f"fees.{key}", lang), own] for key, own in zip(Fee._fields, cash.funds, strict=True)
    ]
    return titled(
        "fees.funds", lang, [*rows, Heading([say("sheet.total", lang), cash.funds.total])]
    )


def arrears_by_team(cash: SeasonCash) -> Counter[str]:
    """One bowler's credit pays nothing of another's debt."""
    arrears = Counter[str]()
    for person, team in cash.teams.items():
        arrears[team] += cash.arrears(person)
    return arrears


def accounts_tables(cash: SeasonCash, lang: str) -> list[Table]:
    sums = cash.sums
    people = [
        [
            team,
            p.short_name,
            Money(sums.charged[p.name]),
            Money(sums.paid[p.name]),
            sums.balance(p.name),
        ]
        for p, team in cash.teams.items()
    ]
    teams = [[team, Money(cents)] for team, cents in arrears_by_team(cash).items() if cents]
    return [titled("fees.accounts", lang, people), titled("fees.arrears", lang, teams)]


def prize_tables(report: CashReport, lang: str) -> list[Table]:
    teams = [
        [place, team, points, Money(total), Money(for_points), Money(total - for_points)]
        for place, team, points, for_points, total in report.prizes.teams
    ]
    awards = [
        [a.name or a.team, Money(a.total), _award_text(a, lang)] for a in report.prizes.awards
    ]
    return [titled("fees.prize-list", lang, teams), titled("fees.awards", lang, awards)]


def award_title(kind: str, lang: str) -> str:
    title = say(f"league.award-{kind.removeprefix('team-')}", lang)
    return say("fees.of-a-team", lang, award=title) if kind.startswith("team-") else title


def _award_text(award: AwardPrize, lang: str) -> str:
    return " · ".join(
        filter(None, [f"{award.place}. {award_title(award.kind, lang)}", award.division])
    )


def payout_tables(report: CashReport, lang: str) -> list[Table]:
    def table(team: str) -> Table:
        own = [each for each in report.payouts if each.team == team]
        amounts = [[each.share, each.awards, each.withheld, each.total] for each in own]
        rows: list[list[Any]] = [
            [each.person.short_name if each.person else team, each.weeks, *map(Money, cents)]
            for each, cents in zip(own, amounts, strict=True)
        ]
        sums = (Money(sum(column)) for column in zip(*amounts, strict=True))
        total = Heading([say("sheet.total", lang), sum(each.weeks for each in own), *sums])
        return titled("fees.payouts", lang, [*rows, total])._replace(caption=team)

    return [table(prize.team) for prize in report.prizes.teams]


def envelope_fields(envelopes: dict[str, list[Share]], lang: str) -> dict[str, str]:
    paid = {f"team-{team}": sum(s.paid for s in shares) for team, shares in envelopes.items()}
    paid |= {f"paid-{s.person.name}": s.paid for shares in envelopes.values() for s in shares}
    return {key: Money(cents).explain(lang) if cents else "" for key, cents in paid.items()}


def due_text(due: int, arrears: int, lang: str) -> str:
    return say(
        "fees.due-and-arrears" if arrears else "fees.due",
        lang,
        due=Money(due),
        arrears=Money(arrears),
    )
