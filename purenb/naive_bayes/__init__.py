"""Naive Bayes: Bayes' rule, with P(x₁, x₂, ... | class) taken to be Π P(xᵢ | class).

The formulas     likelihood, categorical, bernoulli, multinomial, gaussian, assumption
The classifiers  counts (what is learnt), base (what can be asked), models (the five classes)
Input            rows, text, settings
Speed            logs, fast, fast_sums
Taking it away   saved, loading, export
"""
