"""Forecasts: a fight played many times by the table's own commands. Only the choices are made here."""
