"""Integer programs, solved by HiGHS."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

#: Coefficients by variable.
Terms = Mapping[int, float]


class Unsolved(ArithmeticError):
    """HiGHS stopped at a limit before it could tell whether there is a solution."""


@dataclass(frozen=True)
class Row:
    terms: Terms
    low: float
    high: float
    #: The name of the rule or wish behind the row, to explain why there is no solution.
    tag: str = ""


@dataclass
class Program:
    """Minimises over whole numbers. A variable is the index that `integer` returns."""

    costs: list[float] = field(default_factory=list)
    bounds: list[tuple[float, float]] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    #: Given to the rows that are added next.
    tag: str = ""

    def integer(self, low: float = 0, high: float = math.inf, cost: float = 0) -> int:
        self.costs.append(cost)
        self.bounds.append((low, high))
        return len(self.costs) - 1

    def at_least(self, terms: Terms, bound: float) -> None:
        self.rows.append(Row(terms, bound, math.inf, self.tag))

    def at_most(self, terms: Terms, bound: float) -> None:
        self.rows.append(Row(terms, -math.inf, bound, self.tag))

    def minimising(self, costs: Terms) -> "Program":
        """A copy with another objective."""
        new = [costs.get(variable, 0) for variable in range(len(self.costs))]
        return Program(new, list(self.bounds), list(self.rows))

    def optimum(self) -> list[int]:
        """The best values of a program that is known to have some."""
        if (values := self.solve()) is None:
            raise Unsolved
        return values

    def solve(
        self, gap: float = 0, nodes: int = 2**31 - 1, seconds: float = math.inf
    ) -> list[int] | None:
        """Values within `gap` of the best, or None if there are none.

        With a gap, running out of `nodes` gives the best found so far, which is repeatable.
        Running out of `seconds` would not be, so it always raises Unsolved.
        """
        import highspy  # Takes longer to import than most lists take to check.

        if not self.costs:
            return [] if all(row.low <= 0 <= row.high for row in self.rows) else None
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self.costs), len(self.rows)
        model.col_cost_ = self.costs
        model.col_lower_ = [low for low, _ in self.bounds]
        model.col_upper_ = [high for _, high in self.bounds]
        model.row_lower_ = [row.low for row in self.rows]
        model.row_upper_ = [row.high for row in self.rows]
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(self.costs)
        starts, columns, coefficients = [0], [], []
        for row in self.rows:
            for column, coefficient in row.terms.items():
                if coefficient:
                    columns.append(column)
                    coefficients.append(coefficient)
            starts.append(len(columns))
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = starts, columns, coefficients
        solver = highspy.Highs()
        options = {"output_flag": False, "threads": 1, "mip_rel_gap": float(gap)}
        options |= {"mip_max_nodes": nodes, "time_limit": float(seconds)}
        # On programs this small, these cost more than they save.
        options |= {
            f"mip_heuristic_run_{name}": False
            for name in ("feasibility_jump", "rins", "rens", "root_reduced_cost")
        }
        for name, value in {**options, "mip_allow_restart": False}.items():
            solver.setOptionValue(name, value)
        solver.passModel(model)
        solver.run()
        status, solution = solver.getModelStatus(), solver.getSolution()
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        good_enough = gap and status == highspy.HighsModelStatus.kSolutionLimit
        if status != highspy.HighsModelStatus.kOptimal and not (
            good_enough and solution.value_valid
        ):
            raise Unsolved
        return [round(value) for value in solution.col_value]
