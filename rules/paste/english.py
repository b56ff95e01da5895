"""The everyday words that give a post its shape, whatever the game. All are in folded form."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


COUNTING = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty"""
NUMBERS = {word: number for number, word in enumerate(COUNTING.split(), 1)}
#: A count that may follow an article: “a pair of”.
SETS = {"single": 1, "lone": 1, "pair": 2, "brace": 2, "couple": 2, "trio": 3, "dozen": 12}
MULTIPLES = {"twice": 2, "thrice": 3}
ARTICLES = _words("a an another")
NUMERALS = {2: "ii", 3: "iii", 4: "iv"}
POINTS = _words("p pt pts pnt pnts point points pointer fap faps ap")
#: Several models.
GROUPS = _words("wing squadron")
#: The group that may as well be one of ships.
SQUADRON = "squadron"
#: One model of those that are bought several at a time.
PIECES = _words("flight stand base")
#: Fits whatever is bought several at a time.
SMALL_CRAFT = "fighter"
#: What a hull may be called, rightly or not, besides the words that its rules use.
TYPES = _words("""
    ship vessel warship battleship battlecruiser cruiser destroyer frigate corvette carrier
    dreadnought gunship gunboat escort scout cutter boat transport monitor fighter bomber
    interceptor light medium heavy super fast advanced attack assault strike system missile""")
#: Says that the word before it is the hull.
CLASS = _words("class type")
SILENT = _words("the class")

AND = _words("and plus")
WITH = _words("with w carrying carries containing holding including incl loaded hangar hangars")
SWAP = _words("""
    swap swaps swapped swapping replace replaces replaced replacing instead place upgrade
    upgraded upgrading trade traded exchanged aboard onboard board inside docked carried""")
ESCORTED = _words("led backed supported escorted accompanied")
#: Brings in a list: “I'm taking”, “the fleet consists of”.
TAKE = ESCORTED | _words("""
    take takes taking took bring brings bringing brought run runs running ran field fields
    fielding fielded use using used fly flying flew going went go have has had got consists
    consisted comprises comprised picked chose settled playing played""")
LIST = _words("list lists fleet fleets force forces army roster lineup taskforce")
SELF = _words("i im ill ive id we were weve my our mine me")
OTHERS = _words("he hes his she her they their theirs opponent opponents enemy")
VERSUS = _words("vs v versus against facing faced fighting fight beat")
ALLIES = _words("ally allies allied contingent")
#: Says nothing that a list needs.
FILLERS = (
    TAKE
    | LIST
    | SELF
    | ALLIES
    | ARTICLES
    | _words("""
    the of for at in on to by up is are was be am will its it this that thats here heres so
    then also just only finally lastly each all both apiece total class type with and
    game level priority pl pool era limit size choices choice scenario faction race ships
    equipped armed fitted loadout variant version hull more further current new using""")
)
#: Opens a remark that follows a hull with no punctuation.
REMARK = _words("as for to in at because since from which so on")
NAMED = _words("named called name names")
#: A capitalised aside with one of these describes the ship, and does not name it.
DESCRIPTIONS = _words(
    "model variant version refit pattern flagship painted unpainted proxy proxied"
)
#: May stand in lower case inside a name.
NAME_LINKS = _words("of the in and de la du von van to for a an on at from")
NEGATIONS = _words("no not without never dont didnt wont cant nor")
#: What follows or carries one of these may not be in the list.
HEDGES = _words("""
    maybe perhaps possibly probably optional optionally either might could should would if
    thinking considering considered tempted wish wishlist alternatively""")
LOSSES = _words("""
    drop dropped dropping remove removed cut lost losses casualties destroyed killed kills
    survivors crippled sold selling bought own collection""")
#: What stands under or beside one of these is kept apart from the list.
SPARES = _words("""
    reserve reserves sideboard alternative alternatives alternate alternates alt alts spare
    spares bench benched subs substitute substitutes shopping wishlist maybes backup backups""")
#: In a remark of any length, a sign that its ship is not in the list after all.
RETRACTIONS = SPARES | _words("""
    drop dropped dropping remove removed removing cut scrap scrapped ditch ditched ditching axed
    binned deleted cancelled sold replace replaced replacing swap swapped swapping switch
    switched changed ignore scratch maybe perhaps possibly optional optionally alternatively
    undecided unsure tbc tbd""")
#: After a negation, these do the same: “not taking it”.
KEEPING = TAKE - ESCORTED | LIST | _words("included counted sure anymore longer")
#: Of some copies of a ship: “one of them is the Rail variant”.
SHARES = _words("is are being as them these those which")
STANDARD = _words("standard regular normal basic vanilla stock plain")
#: A number after one of these, at the start of a line, is no count: “Slot 2:”.
NUMBERED = _words("""
    group wing flight division element team section detachment flotilla wave pack slot point
    fap pick choice unit""")
#: In a sentence about ships, a sign that it changes the list.
CHANGES = SWAP | _words("also add added adding plus forgot edit update drop dropped removed make")
#: Opens another list of the same post: “Option 2”.
ALTERNATIVES = _words("list option version plan fleet player side alternative")
SECOND = _words("second other alternative old revised updated")
#: Alone as a heading, it opens a later version of the list above.
REVISED = _words("after now revised updated")
TOTALS = _words("total totals subtotal spent left remaining spare unspent")
#: Opens a line that sums up the ships above it.
SUMMARIES = _words("total totals subtotal summary altogether overall recap")
GREETINGS = _words("""
    hi hello hey greetings evening morning thanks thank cheers regards ta thoughts comments
    advice feedback welcome please help wrote said posted quote sent edited today yesterday""")
#: A heading that only sorts the ships.
SECTIONS = _words("""
    ships fighters wings allies escorts capital capitals support main core line craft auxiliary
    scouts carriers squadron squadrons group reserves units troops command others flagship
    independent independents screen vanguard rearguard groups flights""")
#: A heading of only these words leaves its ships in the list. Any other may not.
SORTING = frozenset().union(
    *(SECTIONS - SPARES - {"others"}, TYPES, (f"{word}s" for word in TYPES), LIST, ALLIES),
    *(ESCORTED, AND, WITH, POINTS, NUMBERED, _words("the my our of by small big level priority")),
)

#: What a table's column holds, by a word of its heading.
COLUMNS = {
    "price": POINTS | _words("cost costs price total subtotal"),
    "number": _words("no"),
    "count": _words("num number qty quantity count amount x n many"),
    "level": _words("level priority pl"),
    "name": _words("name names"),
    "hull": _words("ship ships class type hull unit units vessel model"),
    "notes": _words("note notes remarks comment comments role"),
    "other": _words("loadout options upgrades fighters craft swaps fleet faction race extras"),
}
#: A full stop after one of these does not end a sentence.
SHORTENED = POINTS - {"points", "point"} | _words("""
    no vs v mk st lt adv hvy incl qty approx capt cpt cmdr cdr adm""")
#: Never taken for a misspelt name.
COMMON = frozenset().union(
    *(NUMBERS, SETS, POINTS, FILLERS, AND, WITH, SWAP, OTHERS, VERSUS, REMARK, NAMED, HEDGES),
    *(DESCRIPTIONS, NEGATIONS, LOSSES, CHANGES, GREETINGS, GROUPS, PIECES),
    _words("or right might night fight sight little start while where there about short"),
)
