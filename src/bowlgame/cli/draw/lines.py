"""Telling of a line that was written into a ledger, and of what is owed."""

import sys

from bowlgame.cli.options import Invocation
from bowlgame.cli.output import print_json, warn
from bowlgame.locale import day_text
from bowlgame.model.line import Line
from bowlgame.money.reminder import Reminder
from bowlgame.views.club import booked_text, line_json
from bowlgame.views.reminders import missing_ways, reminder_json, reminder_text


def tell_line(call: Invocation, line: Line) -> None:
    if call.json:
        print_json(line_json(line))
        return
    key = "club.line-cancelled" if line.cancelled else "club.line-written"
    day, what = day_text(line.date, call.lang), booked_text(line, call.lang)
    print(call.say(key, id=line.id, day=day, what=what))


def tell_reminders(call: Invocation, reminders: list[Reminder], with_code: bool) -> None:
    if call.json:
        print_json([reminder_json(each, call.lang) for each in reminders])
        return
    texts = (reminder_text(each, call.lang) for each in reminders)
    print("\n\n\n".join(texts) or call.say("club.nobody-owes"))
    if with_code and reminders and reminders[0].girocode and sys.stdout.isatty():
        from bowlgame.cli.draw.qr import print_qr  # slow to load

        print_qr(reminders[0].girocode, error="m")
    if key := missing_ways(reminders):
        warn(call.say(key))
