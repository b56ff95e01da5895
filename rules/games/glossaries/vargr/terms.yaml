Squadrons:
- name: Allegiance
  also:
  - Domain of Deneb
  - New Ziru Sirka
  - Corsair Alliance
  - United Followers of Augurgh
  - Irrgh Manifest
  - Dzarrgh Federate
  - Glory of Taarskoerzn
  - Ngath Confederation
  text: The faction whose squadron this is. Factions keep separate navies, so it serves in its own faction's fleets.
  <<: &printed {source: printed, cited: Vargr Incursions}
- name: Mercenary
  text: A squadron for hire, which may join a fleet of any faction.
  missing: How mercenaries are hired.
  <<: *printed
- name: Vargr raider
  text: A squadron of no faction, which may join a Vargr or Corsair Alliance fleet.
  missing: The raiders' own rules.
  <<: *printed
- name: Streamlining
  text: >-
    Where the squadron can refuel in no time. Full: at a gas giant, or from the water of a friendly or neutral world. Partial:
    at a gas giant only. None: it needs a port, base, depot, tanker or jump bridge, or else spends a week.
  <<: *printed
- name: Reduced
  text: The counter has taken a loss and is flipped. Its figures are those of the weaker side, and it has room for fewer troops.
  source: fan
  cited: accounts of Fifth Frontier War
- name: Black globe
  text: The squadron uses the black globe rules of Fifth Frontier War. The campaign gives them only to Deneb and New Ziru Sirka.
  missing: What a black globe does.
  <<: *printed
- name: TL
  text: >-
    Tech level. A fleet has that of its lowest squadron. In space combat the higher fleet gains a column shift, and the lower loses none.
  <<: *printed

Troops:
- name: Armoured
  text: The unit fights at a multiple of its face value, which its card shows under “Fights at”. This stacks with Elite and Fanatic. It travels at face value.
  <<: *printed
- name: Elite
  text: Specialists, who fight at a multiple of their face value, shown under “Fights at”. This stacks with Armoured.
  <<: *printed
- name: Fanatic
  text: On an Ancients world, marked by a red hexagon, the unit attacks and defends at the higher strength that its card gives. This stacks with Armoured.
  <<: *printed
- name: Anti-orbital troops
  text: The unit takes no part in bombing a world, and cannot stop troops from moving between space and the surface.
  missing: What it does in system defence.
  <<: *printed
- name: Guerrilla troops
  text: >-
    It never leaves its own world. While overt it fights like any troops. While covert it neither fights nor holds the
    world, wins back some strength each turn, and can be rebuilt with replacement points.
  <<: *printed
- name: Marine troops
  text: The only kind of unit that an Imperial state can raise or refill at a naval base.
  <<: *printed
- name: Planetary defence troops
  text: The unit stays on its world. No squadron can carry it.
  <<: *printed
- name: Replacement troops
  text: Troop replacement points. They belong to no faction, and travel like regular troops.
  <<: *printed
- name: Jump troops
  text: The campaign plays Fifth Frontier War's optional rule for them.
  missing: What that rule says.
  <<: *printed
- name: Psionic troops
  text: No faction has them in this campaign.
  <<: *printed

Admirals:
- name: Precedence
  text: The admiral with the lowest number commands the fleet.
  <<: &fan {source: fan, cited: accounts of Fifth Frontier War}
- name: Planning
  text: The number of weeks ahead that this admiral's fleet must plot its moves.
  <<: *fan
- name: Tactical
  text: In a battle, the better admiral's side gains a bonus and the other's takes a penalty, however wide the gap between them.
  <<: *printed
