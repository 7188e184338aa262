"""What Airflow cannot see of a Composer environment: its workers, their autoscaler, and the parts around them."""

from bot.engine.composer.closed import held_facts
from bot.engine.composer.parts import environment_facts, parallelism_facts, part_facts
from bot.engine.composer.recent import Recent, want
from bot.engine.composer.settings import installation
from bot.engine.composer.workers import Workers
from bot.engine.facts import Facts
from bot.engine.load import Load
from bot.model.composer import ComposerConfig
from bot.model.evidence import Evidence
from bot.model.limits import Installation

__all__ = ["installation", "situations", "want"]


def situations(evidence: Evidence, installation: Installation, load: Load | None) -> list[Facts]:
    """Without `load`, Airflow did not answer, and the metrics stand in for it."""
    environment = evidence.get(ComposerConfig())
    if environment is None:
        return []
    recent = Recent(evidence)
    recent.note_gaps()
    workers = Workers(environment, installation, recent, load)
    return [
        environment_facts(workers),
        *workers.facts(),
        *parallelism_facts(workers),
        *part_facts(workers),
        *(() if load else held_facts(workers)),
    ]
