"""The author's own \\newif switches, whose dead branches the paper does not print."""

from __future__ import annotations

import re

# Conditionals of TeX and of classes, which end in \\fi. Those of ifthen and etoolbox take arguments.
_OTHER_CONDITIONAL = re.compile(
    r"if(x|num|dim|odd|case|cat|defined|csname|true|false|[hvm]mode|pdf|CLASS\w+)?"
)


class Switches:
    def __init__(self) -> None:
        self._values: dict[str, bool] = {}
        self._open: list[
            bool | None
        ] = []  # none for a conditional that cannot be decided, so both branches count
        self._declaring = False

    @property
    def hidden(self) -> bool:
        return False in self._open

    def takes(self, command: str) -> bool:
        """Acts on a command that concerns a switch, and says whether it does."""
        setting = re.fullmatch(r"(.+?)(true|false)", command)
        if self._declaring:
            self._values[command.removeprefix("if")], self._declaring = False, False
        elif command == "newif":
            self._declaring = True
        elif command.startswith("if") and (
            command[2:] in self._values or _OTHER_CONDITIONAL.fullmatch(command)
        ):
            self._open.append(self._values.get(command[2:]))
        elif command in ("else", "fi") and self._open:
            taken = self._open.pop()
            self._open += [None if taken is None else not taken] if command == "else" else []
        elif setting and setting[1] in self._values and not self.hidden:
            self._values[setting[1]] = setting[2] == "true"
        else:
            return False
        return True
