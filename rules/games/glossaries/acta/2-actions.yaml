# Ancients, Shadows and Vorlons have few special actions, and some fleets have one of their own.
Special actions:
- name: Taking a special action
  text: A ship may take one in a turn, declared before it moves. Flights and skeleton crews take none.
  readings:
    DFS: One of its files bars an adrift ship from them; another allows them while it has crew.
    saladiin: An adrift ship takes none.
  used: &ships [{has: {kinds: [ship]}}]
  <<: &both {source: fan, cited: DFS and saladiin}
- name: Activate Jump Gate
  text: The ship works a jump gate. This is either automatic or an opposed check.
  used: &not-shadows [{has: {kinds: [ship]}, but: {factions: [shadows]}}]
  <<: &dfs {source: fan, cited: DFS}
- name: All Hands on Deck
  text: The ship adds 2 to damage control and may try any number of repairs, but fires only one weapon system.
  readings: {DFS: It needs no check., saladiin: It needs check 9.}
  used: &younger [{has: {kinds: [ship]}, but: &first-ones {factions: [ancients, shadows, vorlon]}}]
  <<: *both
- name: All Power to Engines
  text: No check. Speed rises by half, and the ship may not turn.
  used: *younger
  <<: *both
- name: All Stop
  text: No check. The ship moves anything from nothing to half its speed, and may not turn.
  used: *not-shadows
  <<: *both
- name: All Stop and Pivot
  text: >-
    No check. The ship stays where it is, turns by up to twice its usual rate, and fires only one weapon system.
    saladiin adds that an All Stop must come first.
  used: *not-shadows
  <<: *both
- name: Close Blast Doors and Activate Defence Grid
  text: >-
    No check. Each point of damage or crew that the ship would lose is saved on 5+, but it fires only one weapon system.
    saladiin adds that it must have at least two.
  used: *younger
  <<: *both
- name: Come About
  text: Check 9. The ship makes one more turn, or adds 45° to one turn.
  used: *not-shadows
  <<: *both
- name: Concentrate All Fire-power
  text: Check 8. Choose one target, and re-roll misses against it. Beam, Energy Mine and Twin-Linked weapons gain nothing.
  used: *younger
  <<: *both
- name: Give Me Ramming Speed
  text: >-
    Check 9. Speed rises by half, with one turn. Hitting the target takes an opposed check, unless it is adrift or
    immobile. Flights neither ram nor are rammed.
  readings:
    DFS: Only a crippled ship may try.
    saladiin: Citing the supplement, any ship may try, and a crippled one needs no check.
  missing: The damage that ramming does.
  used: *younger
  <<: *both
- name: Initiate Jump Point
  text: No check. A ship with a jump engine of either kind opens a jump point.
  used: [{terms: [Jump Engine, Advanced Jump Engine]}, {has: {kinds: [ship], <<: *first-ones}}]
  <<: *dfs
- name: Intensify Defensive Fire
  text: Check 8. The ship doubles its Interceptors and Anti-Fighter dice, and halves its weapons' AD.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Interceptors, Anti-Fighter, Advanced Anti-Fighter]}]
  <<: *both
- name: Launch Breaching Pods and Shuttles
  text: >-
    No check. Send troops to board an enemy within 4" that moved no more than half its starting speed. No ship may
    fire on it this turn, and the troops do not come back.
  used: *younger
  <<: *both
- name: Manoeuvre to Shield Them
  text: The ship may draw onto itself fire that passes close by.
  missing: The check and the distances.
  used: *younger
  <<: &saladiin {source: fan, cited: saladiin}
- name: Run Silent
  text: Check 8. The ship gains Stealth, or betters its own. It may not fire or turn, and moves at half speed at most.
  missing: The Stealth score that it gives.
  used: *ships
  <<: *both
- name: Scramble! Scramble!
  text: Check 7. The ship launches 2 flights, or 2 more than its Carrier score.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Fighter, Breaching Pod, Carrier]}]
  <<: *both
- name: Stand Down and Prepare to be Boarded
  text: >-
    Choose a crippled or skeleton crewed enemy within 10". Your ships within 10" of it must together have more damage left
    than it started with. Beat it in an opposed check, and it surrenders. It recovers on check 10.
  missing: When it may try to recover.
  used: *younger
  <<: *both
- name: Track That Target
  text: Choose a target. Boresight weapons may fire at it anywhere in the matching arc.
  missing: The check.
  used: [{has: {kinds: [ship]}, but: *first-ones, terms: [Boresight]}]
  <<: *saladiin
- name: Deploy Mines
  text: Abbai only. No check. The ship lays a mine marker as it moves.
  missing: What the mines do.
  used: &abbai [{has: {kinds: [ship], factions: [abbai]}}]
  <<: *dfs
- name: Divert Auxiliary Power to Shields
  text: Abbai only. No check. In the end phase the ship regains half its total Shields.
  used: *abbai
  <<: *dfs
- name: Alpha Strike
  text: Dilgar only. Check 9. A squadron fires as one, and its criticals on one system grow worse.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [dilgar]}}]
  <<: *dfs
- name: Start Attack Run
  text: Drazi only. Check 8. The ship fires its forward arc in the course of its move.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [drazi]}}]
  <<: *dfs
- name: Cause Confusion
  text: Psi Corps ships with a Psychic Crew only. Win an opposed check against an enemy ship.
  readings:
    DFS's tactical rules: The enemy's special action is cancelled.
    DFS's codex: The enemy is forced to move.
  missing: The range, and the exact effect.
  used: [{has: {kinds: [ship], factions: [psi-corps]}, terms: [Psychic Crew]}]
  <<: *dfs
- name: Regenerate
  text: Vorlons only. Check 9. The ship repairs itself at twice its usual rate, and is adrift meanwhile.
  used: [{has: {kinds: [ship], factions: [vorlon]}}]
  <<: *dfs
- name: Initiate Extraction
  text: Vree only. No check. The ship takes crew from a nearby enemy.
  missing: The figures.
  used: [{has: {kinds: [ship], factions: [vree]}}]
  <<: *dfs
