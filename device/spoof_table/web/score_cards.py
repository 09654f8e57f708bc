"""Score cards as one file, for a printer that is nowhere near the table."""

from pathlib import Path

from jinja2 import Environment, PackageLoader

from spoof_table.rules.competition.championship import Championship


def score_cards(night: Championship) -> str:
    templates = Environment(loader=PackageLoader("spoof_table.web"), autoescape=True)
    style = (Path(__file__).with_name("static") / "paper.css").read_text(encoding="utf-8")
    return templates.get_template("championship/cards.html").render(night=night, style=style)
