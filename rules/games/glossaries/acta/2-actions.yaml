# Ancients, Shadows and Vorlons have few special actions, and some fleets have one of their own.
# Battles store an action by its `number`, so never change one.
Special actions:
- name: Taking a special action
  text: A ship may take one in a turn, declared before it moves. Flights and skeleton crews take none.
  readings:
    DFS: One of its files bars an adrift ship from them; another allows them while it has crew.
    saladiin: An adrift ship takes none.
  used: &ships [{has: {kinds: [ship]}}]
  <<: &both {source: fan, cited: DFS and saladiin}
- name: Activate Jump Gate
  figures: {number: 1}
  text: The ship works a jump gate. This is either automatic or an opposed check.
  used: &not-shadows [{has: {kinds: [ship]}, but: {factions: [shadows]}}]
  <<: &dfs {source: fan, cited: DFS}
- name: All Hands on Deck
  figures: {number: 2, check: 9, bonus: 2}
  text: The ship adds {bonus} to damage control and may try any number of repairs, but fires only one weapon system.
  readings: {DFS: It needs no check., saladiin: "It needs check {check}."}
  used: &younger [{has: {kinds: [ship]}, but: &first-ones {factions: [ancients, shadows, vorlon]}}]
  <<: *both
- name: All Power to Engines
  figures: {number: 3}
  text: No check. Speed rises by half, and the ship may not turn.
  used: *younger
  <<: *both
- name: All Stop
  figures: {number: 4}
  text: No check. The ship moves anything from nothing to half its speed, and may not turn.
  used: *not-shadows
  <<: *both
- name: All Stop and Pivot
  figures: {number: 5}
  text: >-
    No check. The ship stays where it is, turns by up to twice its usual rate, and fires only one weapon system.
    saladiin adds that an All Stop must come first.
  used: *not-shadows
  <<: *both
- name: Close Blast Doors and Activate Defence Grid
  figures: {number: 6}
  text: >-
    No check. Each point of damage or crew that the ship would lose is saved on 5+, but it fires only one weapon system.
    saladiin adds that it must have at least two.
  used: *younger
  <<: *both
- name: Come About
  figures: {number: 7, check: 9}
  text: Check {check}. The ship makes one more turn, or adds 45° to one turn.
  used: *not-shadows
  <<: *both
- name: Concentrate All Fire-power
  figures: {number: 8, check: 8}
  text: Check {check}. Choose one target, and re-roll misses against it. Beam, Energy Mine and Twin-Linked weapons gain nothing.
  used: *younger
  <<: *both
- name: Give Me Ramming Speed
  figures: {number: 9, check: 9}
  text: >-
    Check {check}. Speed rises by half, with one turn. Hitting the target takes an opposed check, unless it is adrift or
    immobile. Flights neither ram nor are rammed.
  readings:
    DFS: Only a crippled ship may try.
    saladiin: Citing the supplement, any ship may try, and a crippled one needs no check.
  missing: The damage that ramming does.
  used: *younger
  <<: *both
- name: Initiate Jump Point
  figures: {number: 10}
  text: No check. A ship with a jump engine of either kind opens a jump point.
  used: [{terms: [Jump Engine, Advanced Jump Engine]}, {has: {kinds: [ship], <<: *first-ones}}]
  <<: *dfs
- name: Intensify Defensive Fire
  figures: {number: 11, check: 8}
  text: Check {check}. The ship doubles its Interceptors and Anti-Fighter dice, and halves its weapons' AD.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Interceptors, Anti-Fighter, Advanced Anti-Fighter]}]
  <<: *both
- name: Launch Breaching Pods and Shuttles
  figures: {number: 12}
  text: >-
    No check. Send troops to board an enemy within 4" that moved no more than half its starting speed. No ship may
    fire on it this turn, and the troops do not come back.
  used: *younger
  <<: *both
- name: Manoeuvre to Shield Them
  figures: {number: 13}
  text: The ship may draw onto itself fire that passes close by.
  missing: The check and the distances.
  used: *younger
  <<: &saladiin {source: fan, cited: saladiin}
- name: Run Silent
  figures: {number: 14, check: 8}
  text: Check {check}. The ship gains Stealth, or betters its own. It may not fire or turn, and moves at half speed at most.
  missing: The Stealth score that it gives.
  used: *ships
  <<: *both
- name: Scramble! Scramble!
  figures: {number: 15, check: 7, flights: 2}
  text: Check {check}. The ship launches {flights} flights, or {flights} more than its Carrier score.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Fighter, Breaching Pod, Carrier]}]
  <<: *both
- name: Stand Down and Prepare to be Boarded
  figures: {number: 16}
  text: >-
    Choose a crippled or skeleton crewed enemy within 10". Your ships within 10" of it must together have more damage left
    than it started with. Beat it in an opposed check, and it surrenders. It recovers on check 10.
  missing: When it may try to recover.
  used: *younger
  <<: *both
- name: Track That Target
  figures: {number: 17}
  text: Choose a target. Boresight weapons may fire at it anywhere in the matching arc.
  missing: The check.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Boresight]}]
  <<: *saladiin
- name: Deploy Mines
  figures: {number: 18}
  text: Abbai only. No check. The ship lays a mine marker as it moves.
  missing: What the mines do.
  used: &abbai [{has: {kinds: [ship], factions: [abbai]}}]
  <<: *dfs
- name: Divert Auxiliary Power to Shields
  figures: {number: 19}
  text: Abbai only. No check. In the end phase the ship regains half its total Shields.
  used: *abbai
  <<: *dfs
- name: Alpha Strike
  figures: {number: 20, check: 9}
  text: Dilgar only. Check {check}. A squadron fires as one, and its criticals on one system grow worse.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [dilgar]}}]
  <<: *dfs
- name: Start Attack Run
  figures: {number: 21, check: 8}
  text: Drazi only. Check {check}. The ship fires its forward arc in the course of its move.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [drazi]}}]
  <<: *dfs
- name: Cause Confusion
  figures: {number: 22}
  text: Psi Corps ships with a Psychic Crew only. Win an opposed check against an enemy ship.
  readings:
    DFS's tactical rules: The enemy's special action is cancelled.
    DFS's codex: The enemy is forced to move.
  missing: The range, and the exact effect.
  used: [{has: {kinds: [ship], factions: [psi-corps]}, terms: [Psychic Crew]}]
  <<: *dfs
- name: Regenerate
  figures: {number: 23, check: 9}
  text: Vorlons only. Check {check}. The ship repairs itself at twice its usual rate, and is adrift meanwhile.
  used: [{has: {kinds: [ship], factions: [vorlon]}}]
  <<: *dfs
- name: Initiate Extraction
  figures: {number: 24}
  text: Vree only. No check. The ship takes crew from a nearby enemy.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [vree]}}]
  <<: *dfs
