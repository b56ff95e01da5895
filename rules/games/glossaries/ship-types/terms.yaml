Traits:
- name: Shield
  text: The first hit on the ship in a battle takes away its shield, and does nothing else.
  <<: &printed {source: printed, cited: the Ship Types optional rule}
- name: Electronic warfare
  text: >-
    As a round begins, the side with more scouts rolls a die. If the roll is under its lead in scouts, it has a bonus to hit for that round.
  <<: *printed
- name: Light weapons
  text: After this ship hits a larger one, roll again. A low roll turns the hit into a miss. Its stat block gives the numbers.
  <<: *printed
- name: Range attrition
  text: A long-range ship. It adds this figure to its rolls for range attrition.
  missing: The attrition table.
  <<: *printed
