"""python -m lab: see docs/lab.md."""

import signal
import sys

import click

from lab import catalogue
from lab.airflow import Lab
from lab.install import VERSIONS
from lab.judging import mistakes
from lab.staging import stage
from lab.waiting import LabError


@click.group()
def main() -> None:
    """A real Airflow on loopback, with staged incidents."""


@main.command()
@click.option("--airflow", "version", default=VERSIONS[-1], show_default=True, help="Airflow's version.")
@click.argument("names", nargs=-1, metavar="[INCIDENT|SCENE]...")
def up(version: str, names: tuple[str, ...]) -> None:
    """Run Airflow with these incidents until Ctrl-C. By default: pool_held_by_sensors."""
    names = names or ("pool_held_by_sensors",)
    lab = Lab(version, stack=None)
    catalogue.select(lab.major, *names)  # a typo should not wait for Airflow
    with lab:
        click.echo(f"Starting Airflow {version}; logs are in {lab.home}", err=True)
        incidents = stage(lab, *names)
        click.echo(f"Airflow {version} is at {lab.url}")
        for user in lab.users.values():
            click.echo(f"  export AIRFLOW_USERNAME={user.username} AIRFLOW_PASSWORD={user.password}  # {user.role}")
        for question in dict.fromkeys(incident.question for incident in incidents):
            click.echo(f'  dagdoctor ask "{question}" --airflow-url {lab.url}')
        signal.pause()


@main.command()
@click.option("--airflow", "versions", multiple=True, default=VERSIONS, show_default=True, help="Airflow's version.")
@click.argument("scenes", nargs=-1, type=click.Choice(list(catalogue.scenes(3))), metavar="[SCENE]...")
def record(versions: tuple[str, ...], scenes: tuple[str, ...]) -> None:
    """Record the quick tests' fixtures and the demo's snapshots again. Fails if an answer is wrong."""
    from lab import recording

    wrong = 0
    for version in versions:
        with Lab(version, stack=None) as lab:
            for scene in scenes or catalogue.scenes(lab.major):
                for incident, answer in recording.record(lab, stage(lab, scene)):
                    found = mistakes(incident, answer)
                    click.echo(f"{version} {incident.name}: {'; '.join(found) or 'right'}")
                    wrong += bool(found)
    sys.exit(bool(wrong))


@main.command("list")
def list_incidents() -> None:
    """List the scenes and their incidents."""
    for scene in catalogue.scenes(3):
        click.echo(scene)
        for incident in catalogue.select(3, scene):
            click.echo(f"  {incident.name:28}{incident.about}")


if __name__ == "__main__":
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda *_: sys.exit(0))
    try:
        main()
    except LabError as error:
        sys.exit(str(error))
