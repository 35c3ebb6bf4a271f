"""Runs a checked story. It prints nothing and reads no clock. Private."""
