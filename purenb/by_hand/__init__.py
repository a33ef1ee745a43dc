"""Reading and marking a hand calculation.

Reading   spellings (text → tokens), prose (tokens → formulas), expressions, events
Knowing   table (what a model says), word_problem and simplex (what the givens determine)
Judging   rounding (does this number fit?), causes (why not?), marking (check itself)
"""
