# What players write, and what it stands for. A line applies under any rules that use all the
# words on its right, unless they have a use of their own for what is on its left.
# Initials, such as AoL and CQ, are worked out from the rules and need no line.
EA: Earth Alliance
Earthforce: Earth Alliance
Earth Force: Earth Alliance
3rd: Third
3A: Third Age
DotTA: Third Age
Dawn of the 3rd Age: Third Age
EY: Early Years
ISA: Interstellar Alliance
Rangers: Interstellar Alliance
LoNAW: Combined League
LNAW: Combined League
League of Non-Aligned Worlds: Combined League
League of Nonaligned Worlds: Combined League
Non-Aligned Worlds: Combined League
Psicorp: Psi Corps
Pak: pak'ma'ra
First Ones: Ancients
B5: Babylon 5
CTA: Call to Arms
WS: White Star
WSC: White Star Carrier
WSG: White Star Gunship
T-bolt: Thunderbolt
Tbolt: Thunderbolt
Fury: Starfury
Sag: Sagittarius
Saggi: Sagittarius
Saggy: Sagittarius
Hype: Hyperion
Oly: Olympus
KBT: Ka'Bin'Tak
Dread: Dreadnought
Dreadnaught: Dreadnought
DN: Dreadnought
BC: Battlecruiser
Cmd: Command
Adv: Advanced
Hvy: Heavy
Lt: Light
Mk II: II
Mark II: II
Armored: Armoured
Armor: Armour
Defense: Defence
Skirm: Skirmish
Arma: Armageddon
LR: Long-Range
AF: Anti-Fighter
Forward: Fore
Stbd: Starboard
Crew qual: Crew quality
Arty: Artillery
