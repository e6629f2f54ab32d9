"""What the storm starts from, and the audit of what it left."""

import uuid
from collections import Counter
from typing import Any

from django.db import Error, connection
from django.test import Client

from agents import dialogue as record
from annotation.models import Action
from annotation.queues.lifecycle import create_queue
from annotation.schemes.catalogue import adopt, preset
from benchmarks.faults.people import QUEUE, STUDY, Crowd
from benchmarks.live.ballast import write_corpus
from collection.corpora.uploads import upload_folder
from collection.models import Chat, Corpus, Dialogue, Label, Step, Turn
from collection.store.dialogues import save_dialogues
from collection.studies import lifecycle
from collection.studies.mistakes import parse_design
from negolab.installation import set_up
from negolab.jobs.queue import submit
from negolab.models import Job, Membership, Project, Role, User

_IMPORTED = 300


def prepare() -> tuple[str, dict[str, str], list[str]]:
    """The project's slug, each member's cookie, and the labels that annotators can give."""
    set_up()
    project, cookies = Project.objects.get(), {}
    for name, role in {"wizard": Role.WIZARD, "ann": Role.ANNOTATOR, "bo": Role.ANNOTATOR}.items():
        user, client = User.objects.create_user(name), Client()
        Membership.objects.create(project=project, user=user, role=role)
        client.force_login(user)
        cookies[name] = f"sessionid={client.cookies['sessionid'].value}"
    chat = {"wizard": {"understand": "suggest", "deadline_seconds": 5}}
    design: dict[str, Any] = dict.fromkeys(("title", "consent", "instructions", "debrief"), "Test")
    design["conditions"] = [{"name": "only", "quota": 10_000, "chat": chat}]
    design["entry"] = {"without_wizard": "admit"}
    lifecycle.launch(lifecycle.create_study(project, STUDY, parse_design(design)))

    corpus = Corpus.objects.create(project=project, name="to-label")
    turns = tuple(record.Turn("agent", f"Line {number}") for number in range(4))
    save_dialogues(corpus, [record.Dialogue(f"d{number}", turns) for number in range(1000)])
    scheme, annotators = (
        adopt(corpus, preset("trip-phases")),
        User.objects.exclude(username="wizard"),
    )
    create_queue(corpus, QUEUE, "label", schemes=[scheme], annotators=list(annotators))
    return project.slug, cookies, scheme.names


def jobs_under_way() -> int:
    return Job.objects.filter(state__in=(Job.State.QUEUED, Job.State.RUNNING)).count()


def keep_jobs_going() -> None:
    """Imports, since one that ran twice or by half would show in its corpus."""
    try:
        if not jobs_under_way():
            project, key = Project.objects.get(), uuid.uuid4()
            (folder := upload_folder(project, key)).mkdir(parents=True)
            write_corpus(folder / "dialogues.jsonl", _IMPORTED)
            params = dict.fromkeys(("format", "credit", "licence"), "")
            submit(
                project, "import", params | {"upload": key.hex, "corpus": key.hex, "columns": {}}
            )
    except Error:
        pass
    finally:
        connection.close()


def audit(crowd: Crowd) -> dict[str, Any]:
    """How much was done, and under `wrong` how much of each kind is not as it should be."""
    stored = Counter(Turn.objects.exclude(client_key="").values_list("client_key", "text"))
    steps = Step.objects.filter(status=Step.Status.DECIDED)
    decided = {(step.pk, (step.chosen or {})["key"]): step for step in steps}
    live = Label.objects.filter(task=Label.Task.LIVE, user__isnull=False)
    read = Counter(live.values_list("dialogue", "turn__number"))
    answers = Counter(Action.objects.filter(kind=Action.Kind.ANSWER).values_list("key", flat=True))
    labels = Label.objects.filter(task=Label.Task.BLIND).count()
    jobs = list(Job.objects.filter(kind="import"))
    imported = Counter(Dialogue.objects.usable().values_list("corpus__name", flat=True))
    unanswered = Turn.objects.exclude(client_key="").exclude(text="").filter(labels=None)

    def reading_stands(step: int, key: str) -> bool:
        found = decided.get((step, key))
        return found is not None and read[found.chat_id, found.turn_number] == 1

    return {
        "chats": Chat.objects.count(),
        "messages": len(crowd.messages),
        "readings": len(crowd.readings),
        "labels": len(crowd.answers),
        "jobs": len(jobs),
        "jobs_resumed": sum(job.attempt > 1 for job in jobs),
        "wrong": {
            "messages": sum(stored[sent] != 1 for sent in crowd.messages.items()),
            "extra messages": stored.total() - len(crowd.messages),
            "unread messages": unanswered.count(),
            "readings": sum(not reading_stands(*made) for made in crowd.readings.items()),
            "labels": sum(answers[key] != 1 for key in crowd.answers),
            "extra labels": labels - len(crowd.answers),
            "refusals": len(crowd.refused),
            "chats": Chat.objects.exclude(ending=Chat.Ending.WALKED_AWAY).count(),
            "jobs": sum(job.state != Job.State.DONE for job in jobs),
            "imports": sum(imported[job.params["corpus"]] != _IMPORTED for job in jobs),
        },
    }
