# X is the figure after the trait's name. A text gives no figure that a rule set holds, since a
# version or a club may change that.
Ship traits:
- name: Adaptive Armour
  text: Halve the damage and the crew lost to each weapon system or other cause. Round down, but not below 1.
  <<: &both {source: fan, cited: DFS and saladiin}
- name: Advanced Anti-Fighter
  text: Works as Anti-Fighter X, and adds 1 to every die.
  <<: *both
- name: Advanced Jump Engine
  text: >-
    The ship may Initiate Jump Point, and open its way out in any arc. It arrives from hyperspace with no
    scatter and acts in full that turn. Ships that come with it act in full only if they have this trait too.
  <<: &dfs {source: fan, cited: DFS}
- name: Afterburner
  text: All Power to Engines doubles this ship's speed, where others gain half.
  <<: *dfs
- name: Agile
  text: The ship may first turn after moving a quarter of its speed, and again after each further 1".
  <<: *dfs
- name: Anti-Fighter
  text: Once a turn, after flights have moved, roll X dice against enemy flights. Each success destroys one.
  readings:
    DFS: It reaches flights in base contact, and succeeds on 4+.
    saladiin: It reaches flights within 2" that are not in a dogfight, and must roll the flight's hull or more.
  used: [{terms: [Advanced Anti-Fighter]}]
  <<: *both
- name: Atmospheric
  text: It can fly in an atmosphere, and so can take part in a planetary assault.
  <<: *dfs
- name: Breaching Pod
  text: >-
    A flight that carries 1 troop. It boards a ship by touching its base, and is then removed; its troop
    strikes first. It loses every dogfight, and can neither act as an interceptor nor join a planetary assault.
  <<: *both
- name: Cargo
  text: Marks the ship for scenarios. It does nothing in combat.
  <<: *dfs
- name: Carrier
  text: The ship may launch or recover X flights a turn. Other ships manage 1.
  <<: *dfs
- name: Command
  text: >-
    Add X to the fleet's initiative while this ship is on the table and neither crippled nor skeleton
    crewed. Only the fleet's best Command counts.
  <<: *both
- name: Dodge
  text: >-
    Roll a d6 for each hit taken: X or more avoids it. There is no roll if it is adrift or did not move,
    nor against Accurate weapons, Energy Mines or jump points.
  <<: *both
- name: Escort
  text: >-
    The ship may lend its Anti-Fighter dice to friends that it can see within 8", flights included.
    Share them all out before rolling any.
  <<: *both
- name: Fighter
  text: A flight has no damage or crew to mark, and one hit destroys it. It takes no special actions.
  <<: *dfs
- name: Fleet Carrier
  text: >-
    Up to half its flights may start the battle deployed, and all friendly flights add 1 in dogfights. When a
    flight of a type that it can carry is lost within 30", roll a d6: on 5+ it is back aboard, and may launch next
    turn. Add 1 within 10" of the carrier. Subtract 1 if it fell in a dogfight or within 4" of an enemy ship. All
    this stops once the carrier is crippled or skeleton crewed.
  <<: *dfs
- name: Flight Computer
  text: >-
    Crew quality counts as at least 4. A skeleton crew brings no penalties, except that troops are still
    halved and Fleet Carrier is still lost.
  <<: *both
- name: Gravitic Energy Grid
  text: Take X less damage and lose X fewer crew. It does not soften criticals, and is no help against a Mass Driver.
  readings:
    DFS: Subtract once for each weapon's attack.
    saladiin: Subtract once for each hit.
  <<: *both
- name: Huge Hangars
  text: >-
    The ship has X slots for other Drakh ships, and a larger ship fills more of them.
    They launch like flights.
  <<: *dfs
- name: Interceptors
  figures: {first: 2, last: 6}
  text: >-
    A pool of X dice, rolled against each hit: any success stops it. They need {first}+ at first, worsen as far as {last}+,
    and are fresh again each turn. They cannot stop a Beam, Mini-Beam, Energy Mine or Mass Driver.
  readings:
    DFS: The number needed rises by 1 with each hit, and dice that fail leave the pool.
    saladiin: >-
      Dice that show 1 leave the pool, the number needed rises as they go, and the last die needs 6.
      A crippled ship has no Interceptors.
  <<: *both
- name: Jump Engine
  text: The ship may Initiate Jump Point, to enter or leave hyperspace. The jump point may scatter.
  missing: How far away the jump point is placed, and how far it scatters.
  <<: *dfs
- name: Lumbering
  text: The ship turns at most once in a move. Come About cannot give it another turn.
  <<: *both
- name: Passenger Vessel
  text: Marks the ship for scenarios. It does nothing in combat.
  <<: *dfs
- name: Psychic Crew
  text: >-
    A ship may Cause Confusion, with X in place of its crew quality, and uses X to disrupt Shadow vessels. A flight
    cannot Cause Confusion, but dodges Anti-Fighter dice on 4+, and on 4+ turns a lost dogfight into a draw.
  missing: How Shadow vessels are disrupted.
  <<: *dfs
- name: Scout
  text: >-
    Before ships fire, choose one enemy within 36" and take check 8. On a pass, either its Stealth is 1 lower this
    turn, or one weapon system re-rolls its misses against it. Beam, Energy Mine and Twin-Linked weapons get no re-roll.
  <<: *both
- name: Self-Repair
  text: In each end phase the ship regains X damage, up to its starting total. Once crippled, it stays crippled.
  missing: Whether it also adds 1 to damage control, as Self-Repairing does.
  <<: *dfs
- name: Self-Repairing
  text: >-
    In each end phase the ship regains X damage, up to its starting total. It adds 1 to damage control.
    Once crippled, it stays crippled.
  <<: *dfs
- name: Shields
  text: >-
    The first figure is points that soak up hits: 1 point a hit, or 2, 3 or 4 for Double, Triple or Quad Damage. The
    second is the points regained in each end phase. Shields fail once the ship is crippled, and never stop a Mass Driver.
  <<: *both
- name: Shuttles
  text: In a planetary assault, the ship lands X troops a turn.
  <<: *dfs
- name: SM
  text: >-
    Super-manoeuvrable. It has no minimum move, and need not go straight before it turns. A crippled ship turns as 2/45°.
  used: [{has: {factions: [vree], kinds: [ship]}}]
  <<: *both
- name: Stealth
  text: >-
    After declaring targets, an attacker must roll X or more on a d6 to lock on; a natural 6 always does. If it
    fails, those weapons may not choose another target. X is 1 higher beyond 20". It is 1 lower under 8", 1 lower for a
    Scout's success, and 1 lower once a friend of the attacker, neither stricken nor adrift, has successfully attacked it this turn.
  # HARM missiles give Stealth to the enemy's targets.
  used:
  - {has: {options: {missiles_f: [harm]}}}
  - {has: {options: {missiles_p: [harm]}}}
  - {has: {options: {missiles_s: [harm]}}}
  - {has: {options: {missiles_a: [harm]}}}
  - {has: {options: {missiles_t: [harm]}}}
  <<: *both
- name: Unique
  text: As published, a fleet may have only one. The verdict checks this, under the list's own rules.
  <<: *dfs

Weapon traits:
- name: Accurate
  text: The target cannot Dodge its hits.
  <<: *both
- name: AP
  text: Armour piercing. Add 1 to each attack die.
  <<: *both
- name: Beam
  text: >-
    Each die hits on 4+, whatever the hull, and is then rolled again until it misses. Interceptors cannot stop it.
    If its dice are split, the targets must be within 4" of each other.
  <<: *both
- name: Boresight
  also: [Aft boresight]
  text: A narrow arc, straight ahead or straight astern. Track That Target widens it to the whole fore or aft arc.
  missing: The exact bounds of this and the other arcs.
  source: fan
  cited: saladiin
- name: Comms Disruptor
  figures: {penalty: 2, check: 8}
  text: >-
    It does no damage. A ship that it hits subtracts {penalty} from crew quality checks this turn and next, and meanwhile
    needs check {check} for any special action.
  <<: *dfs
- name: Double Damage
  text: >-
    Double the damage and crew lost, a critical's extra losses included. Even a bulkhead hit does 1 damage.
    Each hit drains 2 points of Shields.
  <<: *both
- name: Energy Mine
  text: >-
    Aim it at a point: all its dice attack everything within 3", and cannot be split. Dodge, Interceptors and Stealth
    are no help, and a ship with Stealth that is caught counts as already attacked. Its criticals are only solid hits.
  readings:
    DFS: Says nothing of Shields.
    saladiin: It passes Shields as well.
  used: [{has: {factions: [pakmara], kinds: [ship]}}]
  <<: *both
- name: Gravitic Shifter
  text: >-
    Roll no attack dice. Win an opposed crew quality check to turn the target up to 45°, even a Lumbering one. A ship is
    turned only once a turn: further shifters cost it damage and crew. Adaptive Armour and a Gravitic Energy Grid
    help against that; Dodge, Stealth and Interceptors do not.
  missing: How much the further shifters cost.
  <<: *both
- name: Mass Driver
  text: >-
    It fires only at a planet, or at a ship that is immobile, is adrift or has not moved this turn. It passes
    Interceptors, Shields and a Gravitic Energy Grid.
  <<: *both
- name: Mini-Beam
  text: Each die hits on 4+, whatever the hull, and is rolled only once. Interceptors cannot stop it.
  <<: *both
- name: One-Shot
  text: It fires once in a battle. Failing to lock on to a ship with Stealth does not use the shot.
  <<: *both
- name: Orbital Bomb
  text: It attacks only emplacements and troops on a planet.
  <<: *dfs
- name: Precise
  text: Add 1 to its rolls on the attack table.
  <<: *both
- name: Quad Damage
  text: >-
    Multiply the damage and crew lost by 4, a critical's extra losses included. Even a bulkhead hit does 2 damage.
    Each hit drains 4 points of Shields.
  <<: *both
- name: Slow-Loading
  text: After it fires, it must sit out a turn. Failing to lock on to a ship with Stealth does not count as firing.
  <<: *both
- name: Super AP
  text: Add 2 to each attack die.
  <<: *both
- name: Triple Damage
  text: >-
    Triple the damage and crew lost, a critical's extra losses included. Even a bulkhead hit does 1 damage.
    Each hit drains 3 points of Shields.
  <<: *both
- name: Twin-Linked
  text: Re-roll each attack die that misses, once.
  <<: *both
- name: Weak
  text: Subtract 1 from each attack die.
  <<: *dfs
