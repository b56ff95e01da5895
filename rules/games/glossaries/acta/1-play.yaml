# What every fleet needs at the table.
Playing:
- name: Reading a card
  text: >-
    Damage and Crew each give the starting total, then the threshold at which the ship is crippled or skeleton
    crewed. Turn gives the number of turns in a move, then the angle of each. AD is attack dice. In a trait's
    text, X is the figure after its name. DFS and saladiin are two fan projects; neither was checked against the books.
  used: [{}]
  <<: &both {source: fan, cited: DFS and saladiin}
- name: Crew quality checks
  text: >-
    For “check 9”, roll a d6 and add the ship's crew quality, which its card calls Quality. It passes on 9 or more,
    and likewise for other numbers. In an opposed check both ships roll, and you must beat the enemy's total.
  used: &ships [{has: {kinds: [ship]}}]
  <<: *both
- name: The turn
  text: Each turn has four phases.
  table:
  - [Phase, In order]
  - [Initiative, "Each side rolls 2d6 and adds its fleet's initiative; re-roll a tie. The winner says who moves first."]
  - [Movement, "The sides take turns to move a ship, declaring its special action first. Then flights move, Anti-Fighter fires and Scouts act."]
  - [Attack, "Flights attack and dogfight. Then the sides take turns to fire a ship, the initiative's winner first."]
  - [End, "Adrift ships and other forced moves; damage control; launching flights."]
  used: [{}]
  <<: *both
- name: Movement
  text: >-
    A ship goes half its speed straight ahead before its first turn, and 2" between later ones. A ship that is
    adrift goes straight on at half its current speed in each end phase.
  readings:
    DFS: There is no minimum move, though its All Stop implies one of half speed.
    saladiin: A ship must move at least half its speed.
  used: *ships
  <<: *both
- name: Flights in contact
  text: The most flights that can touch the ship in one turn. A ship with more starting damage has room for more.
  used: *ships
  source: printed
  cited: A Call to Arms
- name: Attacking
  text: >-
    Declare all targets, and roll against any Stealth. Roll the weapon's AD: each die that equals or beats the target's
    hull hits. Then apply, in order: Dodge, Interceptors, Shields, a d6 on this table for each hit, a Gravitic Energy
    Grid, criticals, and saves such as Close Blast Doors. DFS alone has a natural 1 always miss and a natural 6 always hit.
    saladiin alone, and doubtfully, puts Adaptive Armour just after criticals.
  table:
  - [d6, Hit, Effect]
  - ["1", Bulkhead, None]
  - ["2–5", Solid, 1 damage and 1 crew]
  - ["6", Critical, "1 damage, 1 crew and a critical"]
  used: [{}]
  <<: *both
- name: Critical hits
  text: >-
    Roll a d6 for the system and another for the result. Its losses add to the hit's own, and a weapon's damage
    multiplier covers both. Only the worst loss of speed counts, but losses of AD add up.
  table: rules.games.acta.table.critical_table:glossary_table
  used: [{}]
  <<: *both
- name: Damage control
  figures: {check: 9, skeleton: -2, self_repairing: 1}
  text: >-
    In the end phase a ship may take check {check} to repair one critical: not one from this turn, and never a vital one. A pass
    lifts the effect, and restores no damage, crew or troops. Skeleton crew {skeleton}, Self-Repairing +{self_repairing}. Multiple Fires and All Hands on Deck change it too.
  used: &crewed [{has: {kinds: [ship]}, but: {factions: [ancients, shadows, vorlon]}}]
  <<: *both
- name: Crippled
  figures: {angle: 45}
  text: >-
    With its damage down to the threshold, a ship halves its speed before any loss to criticals. It has one turn fewer,
    though at least one, of {angle}°. It fires one weapon in each arc, and loses Shields, Command and Fleet Carrier. Repairs do not undo this.
  readings:
    DFS: Each trait is rolled for, and may be lost. The number needed was not recovered.
    saladiin: Interceptors are lost, and no roll is given.
  used: *ships
  <<: *both
- name: Skeleton crew
  text: >-
    With its crew down to the threshold, a ship takes no special actions and fires one weapon system a turn. Its troops are
    halved, rounding down, and it loses Command and Fleet Carrier. With no crew it is adrift, does nothing and has no troops.
  used: *crewed
  <<: *both
- name: Stricken
  figures: {reach: 4, most_dice: 15}
  text: >-
    A ship with no damage left can be attacked no more. Roll a d6 once, and add the points by which it fell below 0.
    An explosion attacks everything within {reach}", with half the ship's starting damage as AD, and at most {most_dice}.
  table: rules.games.acta.table.figures:stricken_table
  used: [{}]
  <<: *both
- name: Dogfights
  text: >-
    Each flight rolls a d6 and adds its Dogfight score, 1 for each further friendly flight that touches the enemy, and 1 if its
    side has a Fleet Carrier. The lower total is destroyed. On a tie, neither is.
  source: fan
  cited: saladiin
  used: [{terms: [Fighter, Breaching Pod]}, {has: {kinds: [wing]}}]
- name: Launching flights
  figures: {flights: 1}
  text: A ship launches or recovers {flights} flight a turn, unless it has the Carrier trait. Flights launch in the end phase.
  missing: Where a launched flight is placed, and how flights act as interceptors.
  used: [{terms: [Fighter, Breaching Pod, Huge Hangars], has: {kinds: [ship]}}]
  <<: *both
- name: Boarding
  figures: {kill: 5}
  text: >-
    Each troop rolls a d6, and kills an enemy troop on {kill}+. Troops from breaching pods roll first, then defenders, then troops from
    ships. Repeat until one side is gone. Boarders with nobody left to fight roll a d6 each. A ship left with no crew is captured, and adrift.
  readings:
    DFS: Boarding closes the attack phase. Unopposed boarders kill crew, and a 6 is a critical.
    saladiin: >-
      Boarding opens the end phase. Citing the FAQ: on a 1 an unopposed boarder dies, on 2 to 5 it does that much damage,
      and on a 6 a random trait is tested.
  used: [{has: {kinds: [ship]}, but: {factions: [ancients, shadows, vorlon]}}, {terms: [Breaching Pod]}]
  <<: *both
