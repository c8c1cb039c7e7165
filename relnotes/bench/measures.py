"""The metrics' values in both runs, read as numbers and brought to one unit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

from relnotes.bench.choices import Choices, DecimalMark
from relnotes.bench.columns import Column, Tables, find_columns
from relnotes.bench.headers import read_header
from relnotes.bench.numbers import Number, is_missing, marks_shown, parse_number, usual_mark, value_of
from relnotes.bench.table import Row, cell_text
from relnotes.bench.units import SECONDS, TOKENS_PER_SECOND, Unit, convert, parse_unit
from relnotes.errors import InputError
from relnotes.model.comparison import Metric

Warn = Callable[[str, str], None]
Values = list[float | None]

# Units are a thousand apart, and runs that are worth comparing are much closer than that.
_PLAUSIBLE_RATIO = 10
_SUSPECT_RATIO = 300


@dataclass(frozen=True, slots=True)
class Measure:
    metric: Metric
    values: tuple[Values, Values]
    """One for each row of the baseline, and of the candidate."""


class MeasureReader:
    def __init__(self, tables: Tables, columns: Sequence[Column], choices: Choices, warn: Warn) -> None:
        self._tables = tables
        self._decimal = choices.decimal
        self._warn = warn
        self._numbers = {
            (column, side): [parse_number(cell) for cell in column.cells(tables, side)]
            for column in columns
            for side in (0, 1)
            if column.header.role == "metric"
        }
        self._file_marks = [
            marks_shown(n for (_, own), numbers in self._numbers.items() if own == side for n in numbers)
            for side in (0, 1)
        ]
        self._given_units: dict[Column, Unit] = {}
        for name, symbol in choices.units.items():
            if not (unit := parse_unit(symbol)):
                raise InputError(f"--unit: unknown unit '{symbol}'", hint="Try s, ms, us, tok/s, GB or %.")
            self._given_units |= dict.fromkeys(find_columns(name, columns, "--unit"), unit)

    def read(self, column: Column) -> Measure:
        """In the baseline's unit, where it has one."""
        values, units = zip(self._side(column, 0), self._side(column, 1), strict=True)
        unit = units[0] or units[1]
        if units[0] and units[1] and units[0].dimension != units[1].dimension:
            raise InputError(
                f"'{column.name}' is in {units[0].symbol} in the baseline, and {units[1].symbol} in the candidate",
                hint=f"Leave it out with --ignore '{column.name}'.",
            )
        if unit and None in units:
            bare = units.index(None)
            assumed = self._assume_unit(column, bare, values, unit)
            units = (units[0] or assumed, units[1] or assumed)
        old, new = ([_convert(value, units[side], unit) for value in values[side]] for side in (0, 1))
        if column.header.better and _ratio(old, new) > _SUSPECT_RATIO:
            self._warn(
                "suspect-scale",
                f"'{column.name}' differs about {_ratio(old, new):,.0f}-fold: check the two files' units",
            )
        return Measure(Metric(column.name, unit.symbol if unit else None, column.header.better), (old, new))

    def interactivity(self, tpot: Column) -> Measure:
        """Tokens per second for one user, which is the inverse of the time per output token."""
        measure = self.read(tpot)
        if measure.metric.unit is None:
            raise InputError(
                f"interactivity is computed from '{tpot.name}', which has no unit",
                hint=f"Pass --unit '{tpot.name}=ms' or --unit '{tpot.name}=s'.",
            )
        unit = parse_unit(measure.metric.unit)
        old, new = ([1 / convert(v, unit, SECONDS) if v else None for v in side] for side in measure.values)
        name = " ".join([*sorted(tpot.header.words - {"tpot"}), "interactivity (tok/s/user)"])
        return Measure(Metric(name, TOKENS_PER_SECOND.symbol, "higher"), (old, new))

    def _side(self, column: Column, side: int) -> tuple[Values, Unit | None]:
        source, table = column.sources[side] or "", self._tables[side]
        numbers = self._numbers[column, side]
        stated = read_header(source).unit or self._given_units.get(column)
        unit = stated or next((number.unit for number in numbers if number and number.unit), None)
        has_several_units = len({number.unit for number in numbers if number} - {None}) > 1
        mark = self._mark(column, side)
        values: Values = []
        for row, number in zip(table.rows, numbers, strict=True):
            if number is None:
                if not is_missing(cell := row.cells.get(source, "")):
                    raise row.error(
                        f"'{cell}' under '{source}' is not a number",
                        f"Correct it, empty the cell, or pass --ignore '{source}'.",
                    )
                values.append(None)
                continue
            if has_several_units and not (number.unit or stated):
                raise row.error(
                    f"'{row.cells[source]}' under '{source}' has no unit, and its neighbours have several",
                    f"Pass --unit '{source}=UNIT'.",
                )
            _check_dimension(number, unit, row, source)
            values.append(convert(value_of(number, mark, row, source), number.unit, unit))
        return values, unit

    def _mark(self, column: Column, side: int) -> DecimalMark | None:
        """The column's own evidence, then its file's, then the user's word, then custom."""
        shown = marks_shown(self._numbers[column, side]) or self._file_marks[side]
        if len(shown) == 1:
            return next(iter(shown))
        if self._decimal or shown:
            return self._decimal
        return usual_mark(column.cells(self._tables, side), self._tables[side].delimiter)

    def _assume_unit(self, column: Column, side: int, values: Sequence[Values], stated: Unit) -> Unit:
        """The unit of a column that only the other file gives one: that one, or seconds, if the sizes agree."""
        if stated.scale == 1 and stated.dimension != "time":
            return stated
        source, table = column.sources[side] or "", self._tables[side]
        for unit in (stated, SECONDS) if stated.dimension == "time" else (stated,):
            if _ratio([_convert(v, unit, stated) for v in values[side]], values[1 - side]) < _PLAUSIBLE_RATIO:
                self._warn(
                    "assumed-unit",
                    f"{table.file} gives '{source}' no unit; read as {unit.symbol}, which fits the other file "
                    f"(--unit '{source}={unit.symbol}' confirms it)",
                )
                return unit
        row = next(row for row, value in zip(table.rows, values[side], strict=True) if value)
        raise row.error(
            f"'{cell_text(row.cells[source])}' under '{source}' has no unit, and the other file's is {stated.symbol}",
            f"Pass --unit '{source}=UNIT'.",
        )


def _check_dimension(number: Number, unit: Unit | None, row: Row, source: str) -> None:
    if number.unit and unit and number.unit.dimension != unit.dimension:
        raise row.error(f"'{row.cells[source]}' under '{source}' cannot be converted to {unit.symbol}")


def _convert(value: float | None, source: Unit | None, target: Unit | None) -> float | None:
    return None if value is None else convert(value, source, target)


def _ratio(first: Values, second: Values) -> float:
    """How many times larger the typical value of one is than the other's."""
    sizes = [[abs(value) for value in values if value] for values in (first, second)]
    if not all(sizes):
        return 1
    low, high = sorted(map(median, sizes))
    return high / low
