"""The measurements. Each prints its figures, and returns whether it met its targets."""

import asyncio
import sys
import time
from argparse import Namespace
from collections.abc import Sequence

from django.conf import settings

from benchmarks.live import ballast, theirs
from benchmarks.live.load import Chat, Timing, drive, one_by_one
from benchmarks.live.ours import Site
from negolab import processes

SATURATING_CHATS, SATURATING_SECONDS = 200, 10
EVERY_SECONDS = 5


def judged(claim: str, met: bool) -> bool:
    print(f"{'met' if met else 'MISSED'}: {claim}", flush=True)
    return met


def report(name: str, timing: Timing) -> Timing:
    print(
        f"{name}: {len(timing.waits):,} turns, {timing.rate:.0f} a second; "
        f"median {timing.median_ms:.1f} ms, p95 {timing.p95_ms:.1f} ms; "
        f"server CPU {timing.cpu_ms:.2f} ms a turn",
        flush=True,
    )
    return timing


async def closed(chats: Sequence[Chat]) -> None:
    await asyncio.gather(*(chat.close() for chat in chats))


async def times_otree(site: Site, options: Namespace) -> float:
    chats: Sequence[Chat] = await site.chats(SATURATING_CHATS)
    await one_by_one(chats, site.web)
    own = report("negolab", await drive(chats, site.web, SATURATING_SECONDS))
    await closed(chats)
    with theirs.serving(options.otree) as (port, server):
        chats = await theirs.chats(port, options.part, SATURATING_CHATS)
        await one_by_one(chats, server)
        other = report("oTree", await drive(chats, server, SATURATING_SECONDS))
        await closed(chats)
    return own.rate / other.rate


async def constant(site: Site, options: Namespace) -> bool:
    ratio = await times_otree(site, options)
    return judged(f"with a constant reply, {ratio:.1f} times oTree, against 5", ratio >= 5)


async def real(site: Site, options: Namespace) -> bool:
    print(f"With the real agent, {await times_otree(site, options):.1f} times oTree")
    return True


async def crowd(site: Site, options: Namespace) -> bool:
    await closed(await site.chats(2))
    empty, began = site.web.memory_info().rss, time.perf_counter()
    chats = await site.chats(options.chats)
    print(f"{len(chats):,} workers came in within {time.perf_counter() - began:.0f} s")
    await drive(chats, site.web, EVERY_SECONDS, EVERY_SECONDS)
    calm = await drive(chats, site.web, options.seconds, EVERY_SECONDS)
    report(f"{len(chats):,} chats", calm)
    kilobytes = (site.web.memory_info().rss - empty) / 1000 / (2 * len(chats))

    corpus = settings.HOME / "corpus.jsonl"
    ballast.write_corpus(corpus, 1500 * options.seconds)
    command = processes.module_command("negolab", "import", str(corpus), "--corpus", "beside")
    importer = await asyncio.create_subprocess_exec(
        *command, env=processes.environment(), stderr=asyncio.subprocess.PIPE
    )
    dashboard = asyncio.create_task(site.watch_dashboard())
    try:
        busy = await drive(chats, site.web, options.seconds, EVERY_SECONDS)
        if importer.returncode is not None or dashboard.done():
            sys.exit(f"The import or the dashboard ended early: {importer.returncode}, {dashboard}")
    finally:
        dashboard.cancel()
        if importer.returncode is None:
            importer.terminate()
        await importer.communicate()
    report("With the dashboard and an import", busy)
    await closed(chats)
    growth = busy.p95_ms / calm.p95_ms
    targets = {
        f"p95 {calm.p95_ms:.0f} ms, against 100": calm.p95_ms <= 100,
        f"{kilobytes:.0f} KB a socket, against 100": kilobytes <= 100,
        f"{growth:.1f} times the p95 beside other work, against 2": growth <= 2,
    }
    return all([judged(claim, met) for claim, met in targets.items()])  # noqa: C419


async def growth(site: Site, options: Namespace) -> bool:
    async def first_turns(name: str) -> tuple[Sequence[Chat], Timing]:
        chats = await site.chats(60)
        return chats, report(name, await one_by_one(chats, site.web))

    await closed((await first_turns("Warming up"))[0])
    chats, first = await first_turns("The first turn")
    for seed in range(1, 199):
        await asyncio.gather(*(one_by_one(chats[n::6], site.web, 6 * seed + n) for n in range(6)))
    late = report("The 200th turn", await one_by_one(chats, site.web))
    await closed(chats)
    turns = await asyncio.to_thread(ballast.add_old_chats, 1_000_000)
    chats, full = await first_turns(f"The first turn among {turns:,}")
    await closed(chats)
    longer, larger = late.median_ms / first.median_ms, full.median_ms / first.median_ms
    short = judged(f"the 200th turn takes {longer:.2f} times the first, against 2", longer <= 2)
    # Two runs on the same database differ by this much.
    same = judged(f"a million turns cost {larger:.2f} times none, against 1.2", larger <= 1.2)
    return short and same
