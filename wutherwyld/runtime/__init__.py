"""Plays a compiled story. It imports no parser or checker, prints nothing and reads no clock."""
