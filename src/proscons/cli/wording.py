"""Errors and notes as the command words them: with flags for parameters."""

import logging

from proscons.errors import ProsconsError

# The few flags that are not their parameter's name.
_FLAGS = {"settings": "--set", "tries": "--try", "recipes": "--recipe"}


def flag(parameter: str) -> str:
    return _FLAGS.get(parameter, "--" + parameter.replace("_", "-"))


class NoteFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return record.msg.worded(flag) if isinstance(record.msg, ProsconsError) else super().format(record)
