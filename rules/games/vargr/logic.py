from rules.engine.logic import Logic


class Vargr(Logic):
    pass
