"""Dice, pools, rolling, pushing and exact odds."""
