// The twin of rules/engine/table/moves.py and board.py: layouts and moves in, a board out.
// A layout comes without the fields that are at their defaults, so those stand here too.
const Moves = (() => {
  const BLOCK = 100000;
  const inOrder = (moves) => [...moves].sort((a, b) => a.clock - b.clock || (a.id < b.id ? -1 : 1));

  function nextClock(moves, advances) {
    const latest = moves.reduce((most, move) => Math.max(most, move.clock), 0);
    return advances ? (Math.floor(latest / BLOCK) + 1) * BLOCK : latest + 1;
  }

  function standing(moves) {
    const byId = new Map(moves.map((move) => [move.id, move]));
    const [undone, stages, found] = [new Set(), new Set(), []];
    for (const move of inOrder(moves).reverse()) {
      if (undone.has(move.id) || stages.has(move.stage)) continue;
      found.push(move);
      const target = byId.get(move.undoes);
      if (target) undone.add(target.id);
      if (Number.isInteger(target?.stage)) stages.add(target.stage);
    }
    return found.reverse();
  }

  return { inOrder, nextClock, standing };
})();

// The twin of packing.py. A layout that has no list `shared` is whole already.
const unpackLayout = (() => {
  const whole = new WeakMap();

  function unpack({ shared = [], ...layout }) {
    const parts = [];
    const expand = (part) => {
      if (Array.isArray(part)) return part.map(expand);
      if (part === null || typeof part !== "object") return part;
      return "#" in part ? parts[part["#"]] : Object.fromEntries(Object.entries(part).map(([key, value]) => [key, expand(value)]));
    };
    // A shared part refers only to those before it.
    for (const part of shared) parts.push(expand(part));
    return expand(layout);
  }

  return (layout) => whole.get(layout) ?? whole.set(layout, unpack(layout)).get(layout);
})();

class SideBoard {
  #values = new Map();
  #concededBefore = 0;

  constructor(layout, phases) {
    this.layout = layout;
    this.phases = Math.max(phases, 1);
    this.stage = 0;
    this.units = new Map(layout.units.map((unit) => [unit.key, unit]));
    this.marks = new Map(layout.units.map((unit) => [unit.key, new Map()]));
  }

  get turn() {
    return Math.floor(this.stage / this.phases) + 1;
  }

  get conceded() {
    return Math.max(Number(this.workOut(this.layout.conceded ?? 0)) - this.#concededBefore, 0);
  }

  startWith(changes) {
    const unhurt = this.conceded;
    this.apply(changes);
    this.#concededBefore = this.conceded - unhurt;
  }

  value(unit, name) {
    const values = this.units.get(unit)?.values ?? {};
    if (!Object.hasOwn(values, name)) return this.marks.get(unit)?.get(name) ?? 0;
    const key = JSON.stringify([unit, name]);
    if (!this.#values.has(key)) this.#values.set(key, this.workOut(values[name], unit));
    return this.#values.get(key);
  }

  workOut(formula, unit = "", inputs = {}) {
    return Formulas.workOut(formula, (operator, [first, second]) => {
      if (operator === "own") return this.value(unit, first);
      if (operator === "of") return this.value(first, second);
      if (operator === "entered") return inputs[first] ?? 0;
      return operator === "turn" ? this.turn : this.stage % this.phases;
    });
  }

  text(formula, unit, inputs) {
    return Formulas.asText(this.workOut(formula, unit, inputs));
  }

  // What effects would set and add now.
  changes(unit, effects = [], inputs = {}) {
    return effects
      .filter((effect) => this.workOut(effect.when ?? true, unit, inputs))
      .map(({ unit: other, counter, how, value }) => ({ unit: other || unit, counter, how, value: Math.trunc(this.workOut(value, unit, inputs)) }));
  }

  apply(changes) {
    for (const { unit, counter: key, how, value } of changes) {
      const counter = this.units.get(unit)?.counters?.find((one) => one.key === key);
      if (!counter) continue;
      const marks = this.marks.get(unit);
      const next = value + (how === "add" ? (marks.get(key) ?? 0) : 0);
      marks.set(key, Math.min(Math.max(next, counter.least ?? 0), counter.most ?? 100000));
    }
    this.#values.clear();
  }

  advance() {
    const { units } = this.layout;
    this.apply(units.flatMap((unit) => this.changes(unit.key, unit.on_advance)));
    this.stage += 1;
    if (this.stage % this.phases === 0) {
      for (const { key, counters = [] } of units) counters.forEach((counter) => counter.each_turn && this.marks.get(key).delete(counter.key));
    }
    this.#values.clear();
  }
}

class Board {
  constructor(packed, moves = [], starts = []) {
    const layouts = packed.map(unpackLayout);
    this.phases = layouts.find((layout) => layout.phases)?.phases ?? [];
    this.sides = layouts.map((layout) => new SideBoard(layout, this.phases.length));
    this.stage = 0;
    starts.forEach((changes, side) => this.sides[side]?.startWith(changes));
    for (const move of Moves.standing(moves)) {
      if (Number.isInteger(move.stage)) {
        if (move.stage !== this.stage + 1) continue;
        this.stage += 1;
        this.sides.forEach((side) => side.advance());
      }
      if (move.changes?.length) this.sides[move.side]?.apply(move.changes);
    }
  }

  get turn() {
    return this.sides[0].turn;
  }

  get phase() {
    return this.phases[this.stage % this.phases.length] ?? "";
  }

  score(index) {
    const own = this.sides[index];
    const conceded = this.sides.filter((side) => side !== own).map((side) => side.conceded);
    return conceded.reduce((sum, points) => sum + points, Number(own.workOut(own.layout.scored ?? 0)));
  }
}
