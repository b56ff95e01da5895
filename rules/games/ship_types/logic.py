from rules.engine.logic import Logic


class ShipTypes(Logic):
    pass
