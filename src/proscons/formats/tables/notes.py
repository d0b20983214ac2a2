"""What was found in each file and what was left out, as plain values and as one line."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from proscons.errors import Advice
from proscons.formats.tables.columns import quoted
from proscons.formats.tables.dates import OrderSigns

# Every file of a folder may have the same fault.
_MOST_ADVICE = 4


@dataclass
class ReviewColumns:
    """The columns that make up a review. Its text is read in this order."""

    titles: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    pros: list[str] = field(default_factory=list)
    cons: list[str] = field(default_factory=list)
    id: str | None = None

    @property
    def read(self) -> list[str]:
        return [*self.titles, *self.texts, *self.pros, *self.cons]


@dataclass
class Remark:
    """Something that was done `count` times, such as ("left out", "footer"), and where it was first done."""

    action: str
    noun: str
    first: str
    count: int = 1

    def __str__(self) -> str:
        if self.count == 1:
            return f"{self.action} 1 {self.noun} ({self.first})"
        return f"{self.action} {self.count:,} {self.noun}s (the first is {self.first})"


def _tally(remarks: list[Remark], new: Remark) -> None:
    for remark in remarks:
        if (remark.action, remark.noun) == (new.action, new.noun):
            remark.count += new.count
            return
    remarks.append(replace(new))


@dataclass
class FileNotes:
    """What one file turned out to hold. It is filled in as the file is read."""

    source: str
    format: str = ""
    # A workbook's visible sheets, and the one that was read.
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    columns: list[str] = field(default_factory=list)
    # In a survey's export: each column's question, and the columns that may hold answers in the respondent's words.
    questions: dict[str, str] = field(default_factory=dict)
    open_questions: list[str] = field(default_factory=list)
    chosen: ReviewColumns = field(default_factory=ReviewColumns)
    rows: int = 0
    # Whether this is a text of several lines that was taken for one review.
    has_joined_lines: bool = False
    # What the dates of all the rows show, if conditions leave some rows out.
    date_signs: OrderSigns = field(default_factory=OrderSigns)
    remarks: list[Remark] = field(default_factory=list)

    def remark(self, action: str, noun: str, place: int | str) -> None:
        """`place` is the number of a row, or the name of a sheet or column."""
        where = f"{self.source}:{place}" if isinstance(place, int) else quoted([place])
        _tally(self.remarks, Remark(action, noun, where))

    def leave_out(self, noun: str, place: int | str) -> None:
        self.remark("left out", noun, place)


@dataclass
class Notes:
    """Give one to `ReadOptions`, and ask it afterwards what was read."""

    files: list[FileNotes] = field(default_factory=list)
    # Those that belong to no single file.
    remarks: list[Remark] = field(default_factory=list)
    # The columns that a summary took its "rating" and its "date" from, and why it could not use others.
    used: dict[str, list[str]] = field(default_factory=dict)
    advice: list[Advice] = field(default_factory=list)

    def remark(self, action: str, noun: str, place: str, count: int = 1) -> None:
        _tally(self.remarks, Remark(action, noun, place, count))

    def leave_out(self, noun: str, place: str) -> None:
        self.remark("left out", noun, place)

    def use(self, noun: str, column: str) -> None:
        if column not in self.used.setdefault(noun, []):
            self.used[noun].append(column)

    def _read_files(self) -> list[FileNotes]:
        """A file with no chosen column was only looked into."""
        return [file for file in self.files if file.chosen.read]

    def lines_hint(self) -> Advice | None:
        """If all that was read is one text of several lines."""
        files = self._read_files()
        if len(files) != 1 or not files[0].has_joined_lines:
            return None
        remedy = "pass {lines} if each line is one, or {input_format} for a table"
        return Advice(f"{files[0].source} was read as one review", remedy)

    def lines(self, spell: Callable[[str], str] = str) -> list[str]:
        """One line on what was read and left out, and then any hint, with parameters as `spell` writes them."""
        files = self._read_files()
        if not files:
            return []
        remarks: list[Remark] = []
        for remark in [*(remark for file in files for remark in file.remarks), *self.remarks]:
            _tally(remarks, remark)
        used = "".join(f", {noun}s from {quoted(columns)}" for noun, columns in self.used.items())
        lines = ["; ".join([_what_was_read(files) + used, *map(str, remarks)])]
        lines += [advice.worded(spell) for advice in self.advice[:_MOST_ADVICE]]
        if hint := self.lines_hint():
            lines.append(hint.worded(spell))
        # A heading must not be able to steer a terminal.
        return ["".join(letter if letter.isprintable() else " " for letter in line) for line in lines]


def _what_was_read(files: list[FileNotes]) -> str:
    rows = sum(file.rows for file in files)
    parts = [
        f"read {rows:,} row{'s' * (rows != 1)} of {files[0].source if len(files) == 1 else f'{len(files):,} files'}"
    ]
    sheets = [file.sheet for file in files if file.sheet is not None]
    columns = [column for file in files if file.format not in ("txt", "conllu") for column in file.chosen.read]
    for noun, names in (("sheet", sheets), ("column", columns)):
        if distinct := list(dict.fromkeys(names)):
            parts.append(f"{noun}{'s' * (len(distinct) > 1)} {quoted(distinct)}")
    return ", ".join(parts)
