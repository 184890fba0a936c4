"""`fca explore`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from fca.cli.advice import Job
from fca.cli.common import Json
from fca.cli.implications import Background
from fca.cli.output import Output, emit, wants_json
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.base import BaseContext
from fca.errors import InputError
from fca.formats.source import Source
from fca.formats.writing import write
from fca.implications.exploration import Exploration
from fca.implications.implication import Implication, listing, parse_listings
from fca.implications.implication_set import ImplicationSet
from fca.implications.saving import holds_exploration
from fca.runtime.files import check_outputs


@with_file
def explore(
    file: File,
    session: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="Where every answer is saved. [default: FILE's name + .exploration.json, here]",
        ),
    ] = None,
    background: Background = None,
    examples: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write the context with its counter-examples here."),
    ] = None,
    as_json: Json = False,
    output: Output = None,
) -> None:
    """Explore FILE's attributes by question and answer, and print the accepted implications.

    Every answer is saved at once. To resume, run the same command again, or give the saved
    session as FILE.
    """
    if file.path.is_file() and holds_exploration(Source(file.path, file.options)):
        if session or background or file.chosen:
            raise InputError(
                f"{file.path} is a session: it takes no --session or --background, and no option "
                "that chooses rows or columns"
            )
        session, exploration = file.path, Exploration.load(file.path)
    else:
        session = session or Path(f"{file.path.name}.exploration.json")
        check_outputs([session, *filter(None, (output, examples))])
        known = ImplicationSet.load(background) if background else None
        context = file.context()
        other = ("--session", str(session.with_name(f"part-of-{session.name}")))
        job = Job(context, _first_question, more=other, may_project=known is None)
        with watched("Starting", job):
            exploration = Exploration(context, background=known, path=session)
            exploration.save(session)
    if exploration.n_answers:
        _say(f"Resuming {session} after answer {exploration.n_answers}.")
    else:
        _say(f"Every answer is saved to {session}.")
    _interview(exploration)
    state = "complete" if exploration.question is None else "not complete: run it again to resume"
    _say(f"\nThe exploration is {state}.")
    accepted = exploration.implications
    emit([accepted.to_json() if wants_json(as_json, output) else f"{accepted}\n"], output)
    if examples:
        write(exploration.context, examples)


def _first_question(context: BaseContext, _: object) -> Implication | None:
    return Exploration(context).question


def _interview(exploration: Exploration) -> None:
    while True:
        try:
            if not _take_answer(exploration):
                return
        except EOFError:
            return
        except (InputError, UnicodeError) as error:
            _say(f"Refused: {error}")


def _take_answer(exploration: Exploration) -> bool:
    """False means that the user is done."""
    question = exploration.question
    if question is None:
        _say("\nNo question is left.")
        if not exploration.n_answers:
            return False
        answer = _ask("[u]ndo the last answer, or [q]uit?").lower() or "q"
    else:
        having = f" with {listing(question.premise)} also" if question.premise else ""
        _say(f"\nQuestion {exploration.n_answers + 1}: {question}")
        _say(f"Does every object{having} have {listing(question.conclusion)}?")
        answer = _ask("[y]es, [n]o, [u]ndo or [q]uit?").lower()
    if answer in ("q", "quit"):
        return False
    if answer in ("u", "undo"):
        exploration.undo()
    elif answer in ("y", "yes"):
        exploration.accept()
    elif answer in ("n", "no") and question is not None:
        _take_counter_example(exploration, question)
    else:
        _say("Please answer with one of the letters in brackets.")
    return True


def _take_counter_example(exploration: Exploration, question: Implication) -> None:
    name = _ask("Name of a counter-example (none to go back):")
    if not name:
        return
    given = exploration.implications.closure(question.premise)
    others = [attribute for attribute in exploration.attributes if attribute not in given]
    numbered: dict[str, Any] = {}
    if not any(str(attribute).isdigit() for attribute in exploration.attributes):
        numbered = {str(number): attribute for number, attribute in enumerate(others, 1)}
    choices = [f"{number} {listing([attribute])}" for number, attribute in numbered.items()]
    if question.premise:
        _say(f"It has {listing(question.premise)}.")
    _say(f"It may have: {', '.join(choices) or listing(others)}")
    _say("Put a ? after one that you are not sure of.")
    typed = _ask(f"Which of these does {name} have (between commas)?")
    if numbered and {word.removesuffix("?") for word in typed.split()} <= set(numbered):
        typed = ",".join(typed.split())
    known = {str(attribute): attribute for attribute in exploration.attributes} | numbered
    has, unknown = list(given), []
    for text in (text for part in parse_listings(typed) for text in part):
        if text not in known and (asked := text.removesuffix("?").rstrip()) in known:
            unknown.append(known[asked])
        else:
            has.append(known.get(text, text))
    possible = {*exploration.implications.closure(has), *unknown}
    exploration.reject(name, has, [a for a in others if a not in possible] if unknown else None)


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _ask(prompt: str) -> str:
    print(prompt, end=" ", file=sys.stderr, flush=True)
    return input().strip()
