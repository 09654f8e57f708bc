"""Simulated hands: a jointed mesh, coins that fall by physics, and path-traced light.

Lengths are in millimetres. The pad's middle is the origin, its player is towards -y, and z is up.
"""
