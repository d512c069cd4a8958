"""The spymaster's planner: the best that some agents can do against one target in a few turns.

It solves a Markov decision process exactly. To read it, start with `plan`, which calls the rest.

question     what is asked
model        each agent's options, with the engine's chances as whole-number weights
size         refuses a question that would take too long
search       the best chance, by backward induction
ties         the same on gold and losses, where two sets of orders have the same chance
contraction  the step that both repeat: the value of every set of orders that a team can be given
course       what any plan comes to
advice       a plan as a few rules
"""
