from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from negolab.jobs.foreground import run_and_wait
from negolab.management.base import NegolabCommand
from training.forecast.orders import KERNELS, Order, check_order
from training.forecast.report import lines_of
from training.origins import Origin
from training.soft.embedders import offered


class Command(NegolabCommand):
    help = "Compare hard and soft labels at forecasting a breakdown, for every mix of corpora."

    def arguments(self, parser: ArgumentParser) -> None:
        for flag, kind in (("--corpus", Origin), ("--snapshot", lambda n: Origin(snapshot=n))):
            parser.add_argument(
                flag,
                dest="origins",
                type=kind,
                action="append",
                default=[],
                metavar="NAME",
                help="dialogues to train and test on; repeat it for more",
            )
        parser.add_argument("--embedder", help="a Hugging Face ID, a folder, or “server”")
        parser.add_argument(
            "--kernels", type=int, default=KERNELS, help="MiniRocket's (default: %(default)s)"
        )
        parser.add_argument("--sample", type=int, metavar="N", help="most dialogues from each")
        parser.add_argument("--seed", type=int, default=0, help="for sample, folds and kernels")
        parser.add_argument("--gpu", action="store_true", help="embed on a GPU")

    def run(self, **options: Any) -> dict[str, Any]:
        embedder = options["embedder"] or offered()[0]
        if Path(embedder).is_dir():
            embedder = str(Path(embedder).resolve())
        settings = {name: options[name] for name in ("kernels", "sample", "seed", "gpu")}
        order, project = Order(tuple(options["origins"]), embedder, **settings), options["project"]
        check_order(project, order)
        return run_and_wait(project, order.kind, order.to_json(), title=order.title, resume=True)

    def describe(self, report: dict[str, Any]) -> str:
        lines = [f"{report['model']}, {report['kernels']:,} kernels"]
        for corpus in report["corpora"]:
            line = "{name}: {dialogues:,} dialogues, {breakdowns:,} breakdowns".format(**corpus)
            line += ", simulated" * corpus["simulated"]
            lines.append(line + f". Not tested: it {corpus['untested']}" * bool(corpus["untested"]))
        return "\n".join([*lines, *lines_of(report["rows"]), *report["files"]])
