# The turn, orders, boarding, fighters and torpedoes are the rule set's own reminders.
Traits and figures:
- name: Assault ship
  text: It may board a ship that is not yet crippled, which other ships may not.
  <<: &printed {source: printed, cited: the fan extension of White Dwarf 225}
- name: Parties
  text: Boarding parties. The ship adds their number to its d6 in a boarding action, and is captured when it has none left.
  <<: *printed
- name: Ram
  text: The ship's ram value, which counts when it rams or is rammed.
  missing: The table that turns it into damage.
  <<: *printed
- name: Shields
  text: While any are active, the ship cannot be boarded. Blind fields and holofields are not shields for this.
  missing: How shields stop hits, and how they recover.
  <<: *printed
