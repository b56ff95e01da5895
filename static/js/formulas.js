// The twin of rules/engine/table/formulas.py. It knows operators, and no game's rules.
const Formulas = (() => {
  const asText = (value) => (typeof value === "string" ? value : String(Math.floor(value * 100 + 0.5) / 100));
  // In Python, true is 1.
  const plain = (value) => (typeof value === "boolean" ? Number(value) : value);

  const operators = {
    "+": (...numbers) => numbers.reduce((sum, number) => sum + number, 0),
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => (b ? a / b : 0),
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    "=": (a, b) => plain(a) === plain(b),
    not: (a) => !a,
    min: Math.min,
    max: Math.max,
    floor: Math.floor,
    ceil: Math.ceil,
    text: (...parts) => parts.map(asText).join(""),
    join: (separator, ...parts) => parts.map(asText).filter(Boolean).join(separator),
  };

  // `read` answers the operators that look at the board: own, of, entered, turn and phase.
  function workOut(formula, read) {
    if (!Array.isArray(formula)) return formula;
    const [operator, ...parts] = formula;
    const value = (part) => workOut(part, read);
    switch (operator) {
      case "if":
        return value(parts[value(parts[0]) ? 1 : 2]);
      case "nth":
        return value(parts[Math.min(Math.max(Math.floor(value(parts[0])), 0), parts.length - 2) + 1]);
      case "and":
        return parts.every(value);
      case "or":
        return parts.some(value);
    }
    return operator in operators ? operators[operator](...parts.map(value)) : read(operator, parts);
  }

  return { workOut, asText };
})();
