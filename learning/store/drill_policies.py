"""Files that hold one drill's policy, and those that ship with the package."""

import functools
from pathlib import Path

import cattrs

from touchline.agents.policy.learned import DrillPolicy
from touchline.learning.store.documents import load_document, save_document

KIND = "drill policy"
SHIPPED = Path(__file__).with_name("shipped")

_converter = cattrs.Converter(detailed_validation=False)


def save_drill_policy(path: str | Path, policy: DrillPolicy) -> None:
    save_document(Path(path), KIND, _converter.unstructure(policy))


def load_drill_policy(path: str | Path) -> DrillPolicy:
    return load_document(Path(path), KIND, lambda plain: _converter.structure(plain, DrillPolicy))


@functools.cache
def shipped_policies() -> tuple[DrillPolicy, ...]:
    return tuple(map(load_drill_policy, sorted(SHIPPED.glob("*.policy"))))
