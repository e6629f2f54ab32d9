from negolab.latex import latex_table, latex_text


def test_a_table_aligns_numbers_right_and_shows_a_gap_as_a_dash():
    rows = [["Offer", 1200, -0.00631], ["Reject", 3, None], ["Quit", 0, -0.0001]]
    table = latex_table(["Label", "n", "κ"], rows, caption="50% done", label="By label}")

    assert r"\begin{tabular}{lrr}" in table
    assert r"Label & n & $\kappa$ \\" in table
    assert r"Offer & 1,200 & $-$0.006 \\" in table
    assert r"Reject & 3 & -- \\" in table
    assert r"Quit & 0 & 0.000 \\" in table
    assert r"\caption{50\% done}" in table
    assert r"\label{tab:by-label}" in table


def test_text_cannot_become_a_command_a_cell_or_a_paragraph():
    assert latex_text("\\input{x} & $5_a #1\n\n^^5c ~") == (
        r"\textbackslash{}input\{x\} \& \$5\_a \#1  "
        r"\textasciicircum{}\textasciicircum{}5c \textasciitilde{}"
    )
    assert r"    {[}none{]} \\" in latex_table(["Label"], [["[none]"]])
