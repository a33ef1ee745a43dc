"""What is true. A world knows its own names, and gives a question's value and its formula.

world        what every world answers
decisions    in any world: are they independent, are they exclusive, and which class?
space        a Space with named events
model        a fitted Naive Bayes model; `model_names` has its names
experiment   coins, dice, cards and bags. It leans on:
  variables     what a name or a comparison says about the draws
  counting      in how many ways the draws come out; `quick_count` is its shortcut
  cases         the favourable cases, as a teacher would list them
givens       a word problem, whose givens are equations. It leans on:
  vocabulary    the variables behind its names
  algebra       a probability as a sum of unknowns
  solver        what some equations determine, by `equations` and `simplex`
  independence  stated independence, as equations
  derivations   the steps by which a teacher gets from the givens to a probability
"""
