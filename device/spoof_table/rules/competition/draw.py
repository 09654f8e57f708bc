"""Deals a field into schools, by a lot that the same seed always gives again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from string import ascii_uppercase

from spoof_table.rules.competition.school import Players, School, Terms
from spoof_table.rules.fixture import Result
from spoof_table.rules.round import Player

BY_RESULTS: Players = ()  # see `Championship.kept_place`


@dataclass(frozen=True)
class Latecomer:
    """Where somebody who came after the draw sits."""

    heat: str
    seat: int


@dataclass(frozen=True)
class Drawn:
    """A school as it last stood, so that a correction can leave as much as possible in place."""

    players: Players
    ranking: Players = ()  # from when it was last finished


@dataclass
class Draw:
    """Makes the schools of one stage after another, from those fields of a `Championship`."""

    night: str
    seed: int
    results: Iterable[Result]
    withdrawn: Mapping[Player, int]
    kept_place: Mapping[Player, Players]
    late: Mapping[Player, Latecomer]
    drawn: Mapping[str, Drawn]
    must_play: bool

    def __post_init__(self) -> None:
        self.stage, self._undealt = 0, dict(self.drawn)

    def still_here(self, field: Iterable[Player]) -> list[Player]:
        return [p for p in field if self.withdrawn.get(p, self.stage) >= self.stage]

    def by_lot(self, field: Sequence[Player]) -> list[Player]:
        """Places in the field are drawn, not players, so a corrected result disturbs few."""

        def ticket(place: int) -> bytes:
            return blake2b(f"{self.seed} {self.stage} {place}".encode()).digest()

        return [field[place] for place in sorted(range(len(field)), key=ticket)]

    def deal(self, field: Sequence[Player], tables: int, title: str, terms: Terms) -> list[School]:
        drawn = self.by_lot(self.still_here(field))
        tables = min(tables, len(drawn))
        labels = [f"{title} {_letters(n)}" if tables > 1 else title for n in range(tables)]
        seated = {label: tuple(drawn[n::tables]) for n, label in enumerate(labels)}
        if self.stage and labels and all(label in self.drawn for label in labels):
            seated = self._as_before(labels, drawn) or seated
        return [self._school(label, terms, players) for label, players in seated.items()]

    def ranking(self, school: School) -> Players:
        """Of its ranked players. Whatever a correction has reopened stays as it was for now."""
        last = self.drawn.get(school.label, Drawn(())).ranking if school.next_game else ()
        before = (*last, *school.players)

        def turn(player: Player) -> tuple[bool, int]:
            return school.leavers.get(player) == 0, before.index(player)

        tiers = school.tiers if school.scored else (school.ranked,)
        return tuple(player for tier in tiers for player in sorted(tier, key=turn))

    def top(self, schools: Iterable[School]) -> list[Player]:
        return [player for school in schools for player in school.ends(self.ranking(school))[0]]

    def bottom(self, schools: Iterable[School]) -> list[Player]:
        return [player for school in schools for player in school.ends(self.ranking(school))[1]]

    def _as_before(self, labels: list[str], field: list[Player]) -> dict[str, Players] | None:
        """Everyone keeps their seat, and newcomers take those that are left empty."""
        before = {label: self.drawn[label].players for label in labels}
        in_field, seated_before = {*field}, {p for players in before.values() for p in players}
        newcomers = (player for player in field if player not in seated_before)
        seated = {}
        for label, players in before.items():
            filled = (p if p in in_field else next(newcomers, None) for p in players)
            seated[label] = tuple(player for player in filled if player)
            in_field -= {*players}  # two schools may last have stood in different draws
        for player in newcomers:
            smallest = min(labels, key=lambda label: len(seated[label]))
            seated[smallest] += (player,)
        return seated if all(seated.values()) else None

    def _school(self, label: str, terms: Terms, drawn: Players) -> School:
        late = {player: at.seat for player, at in sorted(self.late.items()) if at.heat == label}
        players, kept = (*drawn, *late), self.kept_place
        absent = {p: stage - self.stage for p, stage in self.withdrawn.items() if p in players}
        # What stood when a later stage was drawn still stands, for those who went on.
        stood = self._undealt.pop(label, Drawn(())).ranking
        went_on = {*stood[: terms.top]}.union(*(later.players for later in self._undealt.values()))
        leavers = {
            player: (*stood[::-1], player).index(player) + 1 if since and player in went_on else 0
            for player, since in absent.items()
            if kept.get(player) == BY_RESULTS
        }
        gone = tuple(p for p, since in absent.items() if since or kept.get(p) == players)
        withdrawn = frozenset(absent).difference(gone)
        school = School(
            self.night, label, terms, players, withdrawn, (), gone, late, leavers, self.must_play
        )
        return school.with_results(self.results)


def _letters(number: int) -> str:
    """A to Z, then AA."""
    more, letter = divmod(number, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[letter]
