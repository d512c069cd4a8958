"""The spymaster's planner: the best that some agents can do against one target in a few turns.

`question` is what is asked, and `deeds` turns the engine's chances into whole numbers. Once
`size` has let it start, `search` finds the best chance and `thrift` settles ties, both by way of
`columns`. `course` works out what any plan comes to, `advice` boils one down to a few rules, and
`plan` puts it all together.
"""
