"""Work that does not wait, but will never start, because a task failed."""

from collections.abc import Iterator

from bot.engine.facts import FailureFacts
from bot.engine.scene import Scene
from bot.model.airflow import Run
from bot.model.needs import Instances, Runs


def failure_facts(scene: Scene, running: list[Run], limited: bool) -> Iterator[FailureFacts]:
    """Of the first run that has a failure. The running runs' settled tasks have been read already."""
    if scene.dag is None:
        return
    needs = [scene.settled_need(run.dag, run.id) for run in running] or _last_failed(scene, scene.dag)
    for listing in scene.evidence.get_all(needs, optional=True):
        own = [each for each in (listing.items if listing else ()) if scene.concerns(each)]
        if failed := [each for each in own if each.state == "failed"]:
            yield FailureFacts(
                dag=scene.dag,
                run=failed[0].run,
                tasks=tuple(sorted({each.task for each in failed})),
                oldest=scene.live.age(max((each.ended for each in failed if each.ended), default=None)),
                stranded=any((each.task, each.state) == (scene.task, "upstream_failed") for each in own),
                limited=limited,
            )
            return


def _last_failed(scene: Scene, dag: str) -> list[Instances]:
    active = scene.live.runs(dag)
    last = (
        scene.evidence.get(Runs(dag=dag, order="-id", most=1), optional=True) if active and not active.total else None
    )
    runs = [run for run in (last.items if last else ()) if run.state == "failed" or scene.task]
    return [Instances(dag=dag, run=run.id, states=("failed", "upstream_failed")) for run in runs]
