"""Random sequences of commands, against a model that is too simple to lose anything."""

import random
from collections import Counter, defaultdict
from copy import deepcopy
from dataclasses import dataclass, field

import verbgraph
from tests.support.corpora import facts, forget_everything, publish_candidates

EDGES = [(f"a{n}", "happens-before", f"b{n}") for n in range(3)]
SEED = 0


@dataclass
class Model:
    """A decision is a verdict and a note. `shown` has those of the published release."""

    stacks: dict = field(default_factory=lambda: defaultdict(list))
    history: list = field(default_factory=list)
    shown: dict = field(default_factory=dict)
    release: str | None = None
    stored: dict = field(default_factory=dict)  # each release's `shown`

    def own(self):
        return {edge: stack[-1] for edge, stack in self.stacks.items() if stack}

    def push(self, edge, decision):
        self.stacks[edge].append(decision)
        self.history.append((edge, *decision))

    def inherit(self):
        if not self.history:
            for edge, decision in sorted(self.shown.items()):
                self.push(edge, decision)

    def publish(self, resource, shown):
        self.release, self.shown = resource.release, dict(shown)
        assert self.stored.setdefault(resource.release, self.shown) == self.shown


class Run:
    def __init__(self, seed, graph, home, folder):
        self.rng, self.model, self.folder = random.Random(seed), Model(), folder
        self.forget = lambda: forget_everything(graph, home)
        self.exports, self.backups = [], []

    def build(self):
        self.model.inherit()
        score = self.rng.randint(1, 2)
        self.model.publish(publish_candidates("t", [(*e, score) for e in EDGES]), self.model.own())

    def curate(self):
        model, edge = self.model, self.rng.choice(EDGES)
        model.inherit()
        foreign = {e: decision for e, decision in model.shown.items() if e not in model.stacks}
        if edge in foreign:
            model.push(edge, foreign.pop(edge))
        if model.stacks[edge] and self.rng.random() < 0.4:
            verdict, note = "undo", None
            model.stacks[edge].pop()
            model.history.append((edge, verdict, note))
        else:
            verdict, note = self.rng.choice(["accept", "reject"]), f"{self.rng.random()}"
            model.push(edge, (verdict, note))
        model.publish(verbgraph.curate("t", verdict, *edge, note=note), foreign | model.own())

    def load(self):
        release = self.rng.choice(sorted(self.model.stored))
        (resource,) = verbgraph.load(f"t@{release}")
        assert resource.release == release
        self.model.publish(resource, self.model.stored[release])

    def export(self):
        verbgraph.export("t", "release", folder := self.folder / f"{len(self.exports)}")
        self.exports.append((folder, self.model.shown))

    def load_export(self):
        folder, shown = self.rng.choice(self.exports)
        self.model.publish(*verbgraph.load(folder), shown)

    def drop(self):
        self.model.inherit()
        verbgraph.drop("t")
        self.model.release, self.model.shown = None, {}

    def backup(self):
        verbgraph.backup(file := self.folder / f"{len(self.backups)}.zip")
        self.backups.append((file, deepcopy(self.model)))

    def restore(self):
        """Exports that were made after the backup are then as foreign as a colleague's."""
        file, model = self.rng.choice(self.backups)
        self.forget()
        verbgraph.restore(file)
        self.model = deepcopy(model)

    def possible(self):
        return [
            self.build,
            self.load,
            self.backup,
            *[self.curate] * 16 * bool(self.model.release),
            *[self.export, self.drop] * bool(self.model.release),
            *[self.load_export] * bool(self.exports),
            *[self.restore] * bool(self.backups),
        ]

    def check(self):
        model = deepcopy(self.model)
        model.inherit()
        assert [r.release for r in verbgraph.resources()] == [model.release] * bool(model.release)
        assert {stored.release for stored in verbgraph.releases("t")} == model.stored.keys()
        if model.release:
            assert facts("t") == {e for e in EDGES if "reject" not in model.shown.get(e, ())}
        if model.release or model.history:
            assert model.history == [
                ((d.verb1, d.relation, d.verb2), d.decision, d.note)
                for d in verbgraph.decision_history("t")
            ]
            assert {(d.verb1, d.decision, d.note, d.applied) for d in verbgraph.decisions("t")} == {
                (edge[0], *decision, model.shown.get(edge) == decision)
                for edge, decision in model.own().items()
            }


def test_no_sequence_of_commands_loses_a_decision_or_a_release(graph, home, tmp_path):
    run, done = Run(SEED, graph, home, tmp_path), Counter()
    run.build()
    while len(done) < 8 or min(done.values()) < 2:  # until each command has run twice
        commands = run.possible()
        (command,) = run.rng.choices(commands, [0.5 ** done[c.__name__] for c in commands])
        command()
        run.check()
        done[command.__name__] += 1
