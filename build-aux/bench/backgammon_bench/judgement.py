"""How far each engine lies from positions that others have judged."""

from collections import defaultdict
from collections.abc import Mapping

from .engines import Case, Engine, Gnubg, Parlour, Sage, peers, read_cases
from .programs import interval


def loss(case: Case, pick: str) -> float:
    equities = {move["result"]: float(move["equity"]) for move in case["moves"]}
    return 1000 * (float(case["moves"][0]["equity"]) - equities[pick])


def contestants(our_plies: list[int], judge: str = "") -> list[tuple[Engine, int]]:
    """The engines and their depths. At 2-ply the judge would only agree with itself."""
    ours: list[tuple[Engine, int]] = [(Parlour(), plies) for plies in our_plies]
    theirs = [(peer, plies) for peer in peers() for plies in (0, 2)]
    return ours + [(peer, plies) for peer, plies in theirs if (peer.name, plies) != (judge, 2)]


def by_kind(losses: Mapping[str, list[float]]) -> str:
    return ", ".join(f"{kind} {interval(values)}" for kind, values in losses.items())


def report_losses(cases: list[Case], engines: list[tuple[Engine, int]]) -> None:
    for engine, plies in engines:
        losses = defaultdict(list)
        for case, pick in zip(cases, engine.picks(cases, plies), strict=True):
            losses[case.get("kind", "all")].append(loss(case, pick))
        print(f"{engine.name} {plies}-ply: {by_kind(losses)}", flush=True)


def decisions(count: int) -> None:
    """Thousandths of a point lost on each of N decisions that gnubg has judged."""
    report_losses(read_cases("decisions.jsonl", count), contestants([0, 1, 2], "gnubg"))


def hard_decisions(count: int) -> None:
    """The same, by kind of position, on N decisions that Open Sage has judged."""
    report_losses(read_cases("hard-decisions.jsonl", count), contestants([0, 2, 3], "Open Sage"))


def even_depth(count: int) -> None:
    """The same at 2-ply, with Open Sage asked again where it had only glanced at the play made."""
    cases = read_cases("hard-decisions.jsonl", count)
    for engine in (Parlour(), Gnubg()):
        losses, asked = defaultdict(list), 0
        for case, pick in zip(cases, engine.picks(cases, 2), strict=True):
            lost = loss(case, pick)
            if next(move["ply"] for move in case["moves"] if move["result"] == pick) < 2:
                after = [{"position": it} for it in (case["moves"][0]["result"], pick)]
                best, made = Sage().equities(after, 2)
                lost, asked = max(1000 * (made - best), 0), asked + 1
            losses[case["kind"]].append(lost)
        print(f"{engine.name} 2-ply, {asked} asked again: {by_kind(losses)}", flush=True)


def back_games(count: int) -> None:
    """Thousandths of a point from the rolled-out equity of N back games."""
    cases = read_cases("back-games.jsonl", count)
    for engine, plies in contestants([0, 2]):
        pairs = zip(cases, engine.equities(cases, plies), strict=True)
        distances = [1000 * abs(equity - case["equity"]) for case, equity in pairs]
        print(f"{engine.name} {plies}-ply: {interval(distances)}", flush=True)
