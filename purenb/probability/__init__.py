"""Finite probability.

space        outcomes, events, conditioning and independence
experiments  coins, dice, cards, products and draws from a bag
rule         total probability and Bayes' rule
estimation   likelihood, MLE, MAP and the Gaussian fit
"""
