"""The command line's two liberties: a default command, and shots that look like options."""

import re

import click

_OPTION = re.compile(r"-h|--(?![-xfg]*(?:$|[0-9/|,(]|s[0-9]))[a-z].*", re.DOTALL)


class DefaultGroup(click.Group):
    """Its commands' options may stand before their name, and one command needs no name."""

    default_command: str

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {flag for parameter in self.get_params(ctx) for flag in parameter.opts}
        if own.intersection(args) and set(args).isdisjoint(self.list_commands(ctx)):
            args = sorted(args, key=lambda word: word not in own)
        elif own.isdisjoint(args[:1]) and (args or not ctx.resilient_parsing):
            args = self._command_first(ctx, args)
        return super().parse_args(ctx, args)

    def _command_first(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Which word is the command depends on which options take a value, and that on it."""

        def first_word(name: str) -> int:
            with_value, at = _flags_with_value(ctx, self.get_command(ctx, name)), 0
            while at < len(args) and args[at].startswith("--"):
                at += 1 + (args[at] in with_value)
            return at

        names = set(args) & set(self.list_commands(ctx))
        places = (at for name in names if args[(at := first_word(name)) : at + 1] == [name])
        at = max(places, default=-1)
        if at < 0:  # a command that was given a foreign option had best say so itself
            at = next((at for at, word in enumerate(args) if word in names), -1)
        if at < 0:
            at = first_word(self.default_command)
        return [*(args[at : at + 1] or [self.default_command]), *args[:at], *args[at + 1 :]]


class ShotsCommand(click.Command):
    """A command whose arguments are shots, where `-8` is a frame and `--` two misses."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options: list[str] = []
        shots: list[str] = []
        with_value, is_value = _flags_with_value(ctx, self), False
        for arg in args:
            (options if is_value or _OPTION.fullmatch(arg) else shots).append(arg)
            is_value = not is_value and arg in with_value
        return super().parse_args(ctx, options if is_value else [*options, "--", *shots])


class AmountsCommand(click.Command):
    """`-5` is a wrong amount, which deserves a better message than an unknown option gets."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub("^-(?=[0-9.,]+$)", "−", arg) for arg in args])


def _flags_with_value(ctx: click.Context, command: click.Command | None) -> set[str]:
    if isinstance(command, click.Group):
        members = (command.get_command(ctx, name) for name in command.list_commands(ctx))
        return {flag for member in members for flag in _flags_with_value(ctx, member)}
    options = (p for p in command.params if isinstance(p, click.Option)) if command else ()
    return {flag for option in options if not option.is_flag for flag in option.opts}
