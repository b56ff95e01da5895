"""A small made-up game in BattleScribe's files, and rosters for it."""

from rules.archives import zipped

SYSTEM = """<?xml version="1.0" encoding="UTF-8"?>
<gameSystem id="skiffs" name="{name}" revision="3" battleScribeVersion="2.03"
    xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <costTypes><costType id="pts" name="pts" defaultCostLimit="-1"/></costTypes>
  <profileTypes><profileType id="hull" name="Hull"><characteristicTypes>
    <characteristicType id="speed" name="Speed"/></characteristicTypes></profileType></profileTypes>
  <categoryEntries><categoryEntry id="line" name="Line"/></categoryEntries>
  <forceEntries><forceEntry id="fleet" name="Fleet">
    <categoryLinks><categoryLink id="fleet-line" targetId="line"/></categoryLinks>
  </forceEntry></forceEntries>
</gameSystem>"""
CATALOGUE = """<catalogue id="red" name="Red Fleet" revision="{revision}" gameSystemId="skiffs">
  <selectionEntries><selectionEntry id="skiff" name="Skiff" type="model">
    <profiles><profile id="p" name="Skiff" typeId="hull" typeName="Hull"><characteristics>
      <characteristic name="Speed" typeId="speed">8</characteristic>
    </characteristics></profile></profiles>
    <rules><rule id="r" name="Quick"><description>Moves first.</description></rule></rules>
    <categoryLinks><categoryLink id="skiff-line" targetId="line" primary="true"/></categoryLinks>
    <selectionEntries>
      <selectionEntry id="gun" name="Gun" type="upgrade">
        <costs><cost typeId="pts" value="5"/></costs></selectionEntry>
      <selectionEntry id="ram" name="Ram" type="upgrade">
        <costs><cost typeId="pts" value="2.5"/></costs></selectionEntry>
    </selectionEntries>
    <costs><cost typeId="pts" value="{price}"/></costs>
  </selectionEntry></selectionEntries>
  <entryLinks><entryLink id="loose" name="Loose" targetId="nowhere" type="selectionEntry"/>
  </entryLinks>
</catalogue>"""


def data(price=20, revision=1, name="Skiffs"):
    return {
        "Skiffs.gst": SYSTEM.format(name=name).encode(),
        "Red.cat": CATALOGUE.format(price=price, revision=revision).encode(),
    }


def large_data(**changes):
    """The same game, in more bytes than are read within a request."""
    return {name: content + b" " * 200_000 for name, content in data(**changes).items()}


def chosen(entry, number, cost, *inside, more=""):
    return (
        f'<selection id="s-{entry}" name="{entry.title()}" entryId="{entry}" number="{number}" '
        f"{more}><selections>{''.join(inside)}</selections>"
        f'<costs><cost name="pts" typeId="pts" value="{cost}"/></costs></selection>'
    )


def ros(*selections, total=60):
    """By default, two skiffs with two guns each."""
    selections = selections or [chosen("skiff", 2, 40, chosen("gun", 4, 20))]
    return f"""<?xml version="1.0"?>
<roster id="r" name="Patrol" gameSystemId="skiffs" gameSystemName="Skiffs" gameSystemRevision="3">
  <customNotes>Bring dice</customNotes>
  <costs><cost name="pts" typeId="pts" value="{total}"/></costs>
  <costLimits><costLimit name="pts" typeId="pts" value="100.0"/></costLimits>
  <forces><force id="f" name="Fleet" entryId="fleet" catalogueId="red" catalogueName="Red Fleet"
    catalogueRevision="1"><selections>{"".join(selections)}</selections></force></forces>
</roster>""".encode()


def rosz(*selections, total=60):
    return zipped({"Patrol.ros": ros(*selections, total=total)})
