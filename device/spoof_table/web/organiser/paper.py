"""Score cards and results, each as one file for a printer that is nowhere near the table."""

from pathlib import Path

from jinja2 import Environment, PackageLoader

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.sheets import figures
from spoof_table.words import schools as billing


def score_cards(night: Championship, schools: list[School]) -> str:
    return _page("cards.html", night=night, schools=schools)


def results(night: Championship) -> str:
    return _page("results.html", night=night)


def _page(template: str, **values: object) -> str:
    templates = Environment(loader=PackageLoader("spoof_table.web"), autoescape=True)
    templates.globals.update(billing=billing, figures=figures)
    style = (Path(__file__).parents[1] / "static/paper.css").read_text(encoding="utf-8")
    return templates.get_template(f"championship/{template}").render(style=style, **values)
