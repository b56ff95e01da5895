"""The words of generated forum posts, written from how people type."""

FLEETS = {
    "ea-early": ["EA Early Years", "Early Years Earth Alliance", "Earth Alliance (Early Years)"],
    "ea-third-age": ["EA 3rd Age", "Third Age EA", "Earth Alliance - Dawn of the Third Age"],
    "ea-crusade": ["Crusade EA", "Earth Alliance, Crusade era", "Earthforce (Crusade)"],
    "minbari": ["Minbari", "Minbari Federation"],
    "centauri": ["Centauri", "Centauri Republic"],
    "narn": ["Narn", "Narns", "Narn Regime"],
    "isa": ["ISA", "Interstellar Alliance"],
    "drakh": ["Drakh"],
    "dilgar": ["Dilgar", "Dilgar Imperium"],
    "brakiri": ["Brakiri"],
    "drazi": ["Drazi", "Drazi Freehold"],
    "vree": ["Vree"],
    "abbai": ["Abbai"],
    "gaim": ["Gaim"],
    "vorlon": ["Vorlons", "Vorlon Empire"],
    "psi-corps": ["Psi Corps", "PsiCorps"],
    "pakmara": ["Pak'ma'ra", "pakmara"],
    "league": ["League", "LoNAW", "League of Non-Aligned Worlds"],
}
LEAGUE = ("brakiri", "drazi", "vree", "abbai")
LEVELS = ["patrol", "skirmish", "raid", "battle", "war", "armageddon"]
SIZES = [
    *("{n} {L}", "{n}pt {L}", "{n} point {l}", "{L} {n}", "{n} FAP {L}", "{n} pts {L} level"),
    *("{L} level, {n} points", "{n}-point {L}", "{n} {L} points", "{n} points at {L}"),
]
HEADINGS = [
    *("{fleet}, {size}", "{size} {fleet}", "{fleet} - {size}", "{fleet} ({size})"),
    *(
        "{fleet}\n{size}",
        "{size}\n\n{fleet}:",
        "Fleet: {fleet}\nSize: {size}",
        "**{fleet}: {size}**",
    ),
    *("{fleet} // {size}", "{size} // {fleet}"),
    *("[b]{size} - {fleet}[/b]", "## {fleet} | {size}", "Operation Long Knife - {fleet}, {size}"),
    "Here's my {fleet} list for a {size} game on Saturday:",
    "We agreed on {size}, so I dusted off the {fleet}.",
    "Got a {size} game against Shadows next week. I'm bringing {fleet}:",
    "The tournament is {size}. This is what my {fleet} will look like",
]
OPENINGS = ["Hi all,", "Long time lurker, first post.", "Evening everyone!", "Right, be gentle."]
CLOSINGS = [
    *("Any thoughts?", "C&C welcome", "Cheers", "Total: {n} points", "Sent from my phone"),
    "The plan is to close fast and let the {ship} do the work.",
    "I lost 3 games out of 4 with the last one, so it can only get better.",
    "Not sure about the {ship}, but I like the model.",
    *("Total: 3 {ship} squadrons", "Summary: 2 {ship} and friends"),
]
#: Ways to write of a ship that is not in the list. The reader must ask, or leave it out.
ASIDES = [
    *("Reserves / sideboard:\n{}", "Alternatives:\n{}", "Shopping list:\n- {}", "**On order**\n{}"),
    *("Still to paint:\n{}", "Gathering dust\n{}", "For Christmas: {}", "Left in the case:\n2x {}"),
    *("{} -> dropped this for more escorts", "{} (not taking it this time)", "{} // cut for now"),
    "\u274c {}",
]
NAMES = [
    *("Agamemnon", "Hand of Fate", "Resolute", "Iron Duke", "Valen's Light", "Black Rose"),
    *("Pride of Tuzanor", "Second Chance", "Night Watch", "Vengeance", "Cerberus", "Old Faithful"),
    *("EAS Churchill", "IAS Endeavour", "Morning Star", "Spirit of War", "Lady Morella"),
    *("Red 2", "Lancer 14", "DX-7", "Babylon 5"),
]
REMARKS = ["flagship", "still unpainted", "my favourite model", "hangs back", "for the big guns"]
NUMBERS = ["", "one", "two", "three", "four", "five", "six"]
SWAPS = {
    "ea-third-age": ("aurora", "thunderbolt", ["Thunderbolts", "T-bolts", "tbolts"]),
    "ea-crusade": ("aurora", "badger", ["Badgers", "Badger Starfuries"]),
    "narn": ("frazi", "gorith", ["Goriths", "Gorith flights"]),
    "centauri": ("sentri", "razik", ["Raziks", "Razik fighters"]),
}
