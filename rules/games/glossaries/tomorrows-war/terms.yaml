# The points system names these, but how most of them play is in the rulebook, which we do not have.
Traits:
- name: Killer Instinct
  text: A leader or infantry unit needs this trait to be of d12 quality. You enter its price from the book.
  missing: What it does in play.
  <<: &fan {source: fan, cited: the Balance Project's unit pages}
- name: Team
  text: Every infantry unit of exactly two figures has this rule.
  missing: What it does in play.
  <<: *fan
- name: Reinforcement
  text: The unit does not start on the table, and arrives during the game. Its points count as support.
  <<: &printed {source: printed, cited: the Balance Project}

Figures:
- name: Quality
  text: Troop quality, as a die from d6 to d12. A larger die means better troops.
  <<: *fan
- name: Morale
  text: The unit's morale die. A shift up or down changes it to the next larger or smaller die.
  <<: *fan
- name: Tech level
  text: From 1, outdated, through 2, the standard of the day, to 3, the most advanced. An army may use anything of its own level or lower.
  <<: *printed
- name: Firepower
  text: The dice that an attack rolls, so 8D is eight dice. You or your club enter it from the book for a salvo or a unit's weapon.
  <<: *printed
- name: Gun class
  text: The kind of gun that the strike counts as against vehicles.
  <<: *printed
- name: Calls
  text: How many times in a game the strike may be called.
  <<: *printed
- name: C-RAM level
  text: The tech level of the vehicle's active defence, which shoots at incoming missiles.
  missing: The roll that it needs.
  <<: *printed

The army:
- name: Initiative
  text: The die that the army rolls to settle who goes first in each turn.
  used: [{}]
  <<: *printed
- name: The Grid
  text: A network that links the whole army. An interface strike needs it.
  missing: What else it does in play.
  used: [{when: {grid: [true]}}]
  <<: *printed
