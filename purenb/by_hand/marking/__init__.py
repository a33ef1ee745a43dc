"""A page into marks. Lines and answers are marked apart, and share only their places.

places     which of the sheet's labels each piece of a page stands under
reading    the lines that a table stands for, and what is left unchecked
lines      the verdict of each claim, by the grammar. It leans on:
  comparing  whether the members of a chain are equal, allowing for `rounding`
  findings   what is said about a chain
  diagnosis  why it is wrong: one of the `causes`, or earlier `slips`; `tools` knows other programs
values     the numbers that a sentence offers. The working around them need not parse
answers    which value answers a question, and whether it is right; `choices` does that for words
homework   a page against a sheet
alone      a page with no question stated
marks      the result, and how it is shown
"""
