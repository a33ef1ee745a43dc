"""Reading and marking a hand calculation.

Reading   spellings (text → tokens), prose (tokens → formulas), expressions, events
Knowing   names and table (what a model says), word_problem and simplex (what givens determine)
Judging   rounding (does a number fit?), judging (a chain), causes (why not?), marking (check)
"""
