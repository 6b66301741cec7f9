"""Switches mutants, records probes and drives pytest. Every decision is the engine's."""
