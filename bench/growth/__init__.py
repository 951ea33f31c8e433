"""Inputs that grow along one axis, for the Growth table of bench/run."""
