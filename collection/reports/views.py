"""The study's Report tab and its downloads."""

from collections.abc import Iterator, Sequence

from django.http import HttpRequest, HttpResponse

from collection.dashboard.views import chosen_cohort
from collection.models import Study
from collection.reports.games import games_section
from collection.reports.questionnaires import questionnaire_sections
from collection.reports.section import Section
from collection.reports.tables import Cell
from collection.studies.tabs import render_tab, study_view
from negolab.latex import latex_table, latex_text
from negolab.spreadsheets import csv_text


@study_view
def report(request: HttpRequest, study: Study) -> HttpResponse:
    cohort, context = chosen_cohort(request, study)
    sections = [*filter(None, [games_section(cohort)]), *questionnaire_sections(cohort)]
    wanted = request.GET.get("download")
    if wanted not in ("csv", "tex"):
        return render_tab(request, study, "reports/report.html", context | {"sections": sections})
    mark = " (simulated workers)" if cohort.name else ""
    if wanted == "csv":
        body, kind = csv_text(_rows(sections, mark)).encode("utf-8-sig"), "text/csv"
    else:
        body, kind = "\n".join(_latex(sections, mark)).encode(), "application/x-tex"
    name = f"{study.slug}-{'simulated-' if cohort.name else ''}report.{wanted}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(body, content_type=f"{kind}; charset=utf-8", headers=headers)


def _rows(sections: Sequence[Section], mark: str) -> Iterator[Sequence[Cell]]:
    for section in sections:
        yield from ([f"Warning: {warning}"] for warning in section.warnings)
        for table in section.tables:
            yield from ([table.title + mark], table.header, *table.rows, [])


def _latex(sections: Sequence[Section], mark: str) -> Iterator[str]:
    yield "% Needs \\usepackage{booktabs,adjustbox}.\n"
    for section in sections:
        yield from (f"% {latex_text(note)}" for note in (section.method, *section.warnings))
        for table in section.tables:
            # A comment is not printed, so the first table carries the warnings into the paper.
            warnings = section.warnings if table is section.tables[0] else ()
            caption = " ".join([f"{table.title}{mark}.", *warnings])
            yield latex_table(
                table.header, table.printed(), caption=caption, label=table.title, fit=True
            )
