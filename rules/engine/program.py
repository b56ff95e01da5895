"""Integer programs, solved by HiGHS."""

import math
from collections.abc import Mapping

#: Coefficients by variable.
Terms = Mapping[int, float]


class Program:
    """Minimises over whole numbers. A variable is the index that `integer` returns."""

    def __init__(self) -> None:
        self.costs: list[float] = []
        self.bounds: list[tuple[float, float]] = []
        self.rows: list[tuple[Terms, float, float]] = []

    def integer(self, low: float = 0, high: float = math.inf, cost: float = 0) -> int:
        self.costs.append(cost)
        self.bounds.append((low, high))
        return len(self.costs) - 1

    def at_least(self, terms: Terms, bound: float) -> None:
        self.rows.append((terms, bound, math.inf))

    def at_most(self, terms: Terms, bound: float) -> None:
        self.rows.append((terms, -math.inf, bound))

    def optimum(self) -> list[int]:
        """The best values of a program that is known to have some."""
        import highspy  # Takes longer to import than most lists take to check.

        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self.costs), len(self.rows)
        model.col_cost_ = self.costs
        model.col_lower_ = [low for low, _ in self.bounds]
        model.col_upper_ = [high for _, high in self.bounds]
        model.row_lower_ = [low for _, low, _ in self.rows]
        model.row_upper_ = [high for _, _, high in self.rows]
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(self.costs)
        starts, columns, coefficients = [0], [], []
        for terms, _, _ in self.rows:
            for column, coefficient in terms.items():
                if coefficient:
                    columns.append(column)
                    coefficients.append(coefficient)
            starts.append(len(columns))
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = starts, columns, coefficients
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("threads", 1)
        solver.setOptionValue("mip_rel_gap", 0.0)
        solver.setOptionValue("mip_heuristic_run_feasibility_jump", False)
        solver.passModel(model)
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise ArithmeticError(f"HiGHS found no optimum: {solver.getModelStatus()}")
        return [round(value) for value in solver.getSolution().col_value]
