"""What all commands share: the layout of their help, colour, and errors as JSON."""

import re
from itertools import takewhile
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from soapwort.base.diagnostics import one_of
from soapwort.cli.failures import write_failure
from soapwort.cli.terminal import Failure, colour_refused, without_passwords
from soapwort.contract.catalogue import all_services

# Such as -12 or -?[0-9]+. A dash and letters is more likely a short option that we do not have.
_DASHED_TEXT = re.compile(r"-(?!-|[A-Za-z]+\Z)")
_MAX_NAME_WIDTH = 22  # A long list of choices must not squeeze the help of every other option.


class Root(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if colour_refused():
            ctx.color = False
        # The command's own parser cannot be asked, since the error may be that parsing failed.
        ctx.meta["json"] = "--json" in takewhile(lambda each: each != "--", args)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and (meant := _commands_named(args[0])):
            ctx.fail(f"No such command {args[0]!r}. Did you mean {one_of(meant)}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Failure as failure:
            if ctx.meta["json"]:
                write_failure(failure)
            raise
        except typer.TyperException as error:
            error.message = without_passwords(error.message)
            if ctx.meta["json"]:
                write_failure(Failure(error.format_message(), "usage"))
            raise


class Command(TyperCommand):
    """Its help ends with the docstring's examples, and names no Python types."""

    def __init__(self, *, help: str, **settings: Any) -> None:
        prose, *examples = help.split("Example:")
        # After \b, Typer leaves a paragraph's lines as they are, so that they can be copied.
        settings["epilog"] = "\n\n".join(
            f"\b\nExample: {' '.join(each.split())}" for each in examples
        )
        super().__init__(help=prose.strip(), **settings)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [re.sub("[{}]", "", each).upper() for each in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind, title in (("argument", "Arguments"), ("option", "Options")):
            own = (each for each in self.get_params(ctx) if each.param_type_name == kind)
            rows = list(filter(None, (each.get_help_record(ctx) for each in own)))
            if kind == "argument":
                rows = [(name.split()[0].upper(), text) for name, text in rows]
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=_MAX_NAME_WIDTH)


class TextCommand(Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let a word or a regex begin with a dash, but still refuse a misspelt option."""
        self.make_parser(ctx).parse_args(["-" if _DASHED_TEXT.match(a) else a for a in args])
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)


def _commands_named(word: str) -> list[str]:
    """The commands of an operation that was typed without its service."""
    from soapwort.cli.parameters import hyphenated

    return [
        f"'{service.name.lower()} {word}'"
        for service in all_services()
        if word in (hyphenated(each.name) for each in service.operations)
    ]
