"""The pytest plugin's entry point, which every pytest run in this environment imports."""

import pytest

# pytest 6, which has no `version_tuple`, would refuse our hooks and stop every run.
pytest_plugins = ["wutherwyld.testing.pytest_hooks"] if hasattr(pytest, "version_tuple") else []
