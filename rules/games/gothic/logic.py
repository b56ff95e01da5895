from rules.engine.logic import Logic


class Gothic(Logic):
    pass
