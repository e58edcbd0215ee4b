"""The group of commands for one service."""

from typing import Any

from typer.core import TyperGroup

from soapwort.contract.catalogue import load_service


class ServiceGroup(TyperGroup):
    """A group that stays empty until it is used, so that listing the services imports none."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from soapwort.cli.operations import commands_of

        typed = args[0] if args else None
        self.commands.update(commands_of(load_service(str(self.name)), typed).commands)
        self.epilog = next(iter(self.commands.values())).epilog
        return super().parse_args(ctx, args)
