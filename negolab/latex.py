"""Writes tables for a paper, so that LaTeX shows people's text as text."""

from collections.abc import Iterable, Sequence

from django.utils.text import slugify

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {chr(code): " " for code in (*range(32), 127)}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row, these would be read as options of the line break before it.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        # pdfLaTeX stops at these.
        "−": "$-$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "α": r"$\alpha$",
        "κ": r"$\kappa$",
        "χ": r"$\chi$",
    }
)


def latex_text(text: str) -> str:
    return text.translate(_ESCAPES)


def latex_table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    caption: str = "",
    label: str = "",
    decimals: int = 3,
    fit: bool = False,
) -> str:
    """A `table` that needs the booktabs package. Numbers align right, and None is a dash.

    With `fit`, which needs adjustbox, a table that is wider than the text shrinks.
    """
    body = list(rows)
    columns = "".join(
        "l" if any(isinstance(row[n], str) for row in body) else "r" for n in range(len(header))
    )

    def line(cells: Sequence[object]) -> str:
        return "    " + " & ".join(_cell(cell, decimals) for cell in cells) + r" \\"

    lines = [
        r"\begin{table}[ht]",
        r"  \centering",
        *([r"  \begin{adjustbox}{max width=\linewidth}"] if fit else []),
        rf"  \begin{{tabular}}{{{columns}}}",
        r"    \toprule",
        line(header),
        r"    \midrule",
        *map(line, body),
        r"    \bottomrule",
        r"  \end{tabular}",
        *([r"  \end{adjustbox}"] if fit else []),
        *([rf"  \caption{{{latex_text(caption)}}}"] if caption else []),
        *([rf"  \label{{tab:{slugify(label)}}}"] if label else []),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _cell(value: object, decimals: int) -> str:
    if value is None:
        return "--"
    if isinstance(value, float):
        return f"{value:z.{decimals}f}".replace("-", "$-$")
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}".replace("-", "$-$")
    return latex_text(str(value))
