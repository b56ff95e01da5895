"""The forms for a draft's name, constraints, prices, rates and settings."""

from django import forms

from builder.houserules.forms.records import DraftForm, Reader
from builder.houserules.services import changes, no_effect
from rules.engine import pricelist
from rules.engine.catalogue import Catalogue, Constraint, Price, Rate
from rules.engine.limits import Refused
from rules.engine.rule import Budget, build


class NameForm(DraftForm):
    def build(self) -> None:
        self.title = "Rename"
        self.read = self.record(self.layout, "", Catalogue, {"name": self.catalogue.name}, "name")

    def apply(self, catalogue: Catalogue) -> Catalogue:
        return Catalogue.model_validate({**catalogue.model_dump(), **self.read()})


class ConstraintForm(DraftForm):
    def part(self, catalogue: Catalogue) -> object:
        return [row for row in catalogue.constraints if row.key == self.key]

    def remove(self, catalogue: Catalogue) -> Catalogue:
        return changes.remove_constraint(catalogue, self.key)

    def build(self) -> None:
        self.row = {row.key: row for row in self.catalogue.constraints}[self.key]
        self.title, self.rule = self.row.name, build(self.row)
        self.sentences = list(self.rule.sentences(self.catalogue))
        self.removable = not isinstance(self.rule, Budget)
        self.params = self.rule.model_dump(mode="json", exclude={"row"})
        row = self.row.model_dump()
        # A rule that only holds figures finds no problem for a severity to apply to.
        checks = self.rule.checks
        names = ("name", "severity", "text") if checks else ("name", "text")
        self.heading = self.record(self.layout, "row.", Constraint, row, *names)
        if checks:
            self.fields["row.severity"].help_text = "Only an error makes a list illegal."
        self.fields["row.text"].label = "Description"
        self.read: Reader = dict
        if self.params:
            self.read = self.record(self.layout, "", type(self.rule), self.params, *self.params)

    def apply(self, catalogue: Catalogue) -> Catalogue:
        rule = type(self.rule).model_validate({**self.read(), "row": self.row})
        for reason in no_effect.in_rule(catalogue, self.rule, rule):
            raise Refused(reason)
        full = rule.model_dump(mode="json", exclude={"row"})
        brief = rule.model_dump(mode="json", exclude_defaults=True)
        changed = {k: brief.get(k, full[k]) for k in full if full[k] != self.params[k]}
        row = {**self.row.model_dump(), **self.heading(), "params": {**self.row.params, **changed}}
        return changes.put_constraint(catalogue, Constraint.model_validate(row))


class PriceForm(DraftForm):
    def part(self, catalogue: Catalogue) -> object:
        return [price for price in catalogue.prices if price.key == self.key]

    def build(self) -> None:
        price = {price.key: price for price in self.catalogue.prices}[self.key]
        self.title, self.price = f"Price: {price.label}", price.model_dump()
        self.read = self.record(self.layout, "", Price, self.price, "label", "amount")
        self.fields["amount"].help_text = pricelist.sentence(price, self.catalogue)

    def apply(self, catalogue: Catalogue) -> Catalogue:
        return changes.put_price(catalogue, Price.model_validate({**self.price, **self.read()}))


class RatesForm(DraftForm):
    def part(self, catalogue: Catalogue) -> object:
        return catalogue.tables.get(self.key)

    def build(self) -> None:
        self.title, self.readers = f"Rates: {pricelist.table_name(self.key, self.catalogue)}", {}
        for index, (value, points) in enumerate(self.catalogue.tables[self.key].items()):
            path = f"rate-{index}."
            self.readers[value] = self.record(self.layout, path, Rate, {"points": points}, "points")
            field = self.fields[f"{path}points"]
            field.label, field.required = pricelist.choice(self.key, value, self.catalogue), True

    def apply(self, catalogue: Catalogue) -> Catalogue:
        points = {value: read()["points"] for value, read in self.readers.items()}
        return changes.put_rates(catalogue, self.key, points)


class SettingForm(DraftForm):
    def part(self, catalogue: Catalogue) -> object:
        return catalogue.settings.get(self.key)

    def build(self) -> None:
        option = self.catalogue.settings[self.key]
        self.title = option.label
        self.read = self.option(self.layout, "default", option, option.default, "None")
        self.fields["default"].label, self.fields["default"].help_text = "Default", option.help
        fixed = forms.BooleanField(
            initial=option.fixed, required=False, help_text="Players cannot change it."
        )
        self.layout.add("fixed", fixed)

    def apply(self, catalogue: Catalogue) -> Catalogue:
        return changes.put_setting(catalogue, self.key, self.read(), self.cleaned_data["fixed"])
