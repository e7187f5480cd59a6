"""Solving a model as a person would: in steps, each of which rests on a few named constraints.

A *fact* is a literal that is known to hold. A *reason* is what a constraint is known by, such as a clue or
one rule at one place. `network` cuts a model into *parts*, most of which are one reason. A part gives every
fact that its constraints entail, so nothing depends on how they are lowered to clauses.

Facts are of three sorts. A *mark* is what a player writes: a value, or a Boolean of the answer either way.
A *note* rules out one value of an integer. The rest are never said: the helpers' values, and notes as plain
as that a house has no second 5. A step that needs those cites the reasons behind them.

`reasoner` finds the steps, and where it finds none, `cases` or else `last_resort` does. `narrator` orders
them, `citing` and `chains` cut each down to what it needs, `wording` puts them in sentences, and `scoring`
grades them.
"""
