"""The command line: the only part of the package that opens files or prints.

Commands     main, arguments, commands, evaluate
Table files  dialect (lines → cells), table (header and rows), cells (cells → values)
Models       dataset (a table → a model), queries (words or a table → rows for a model)
The rest     console
"""
