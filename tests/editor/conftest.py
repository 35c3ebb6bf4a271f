import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

FERRY = """\
var coins "Coins" = 1
enum luck: bad, good

story crossing "The Crossing":
    ifid: "5A1D3C0E-7B52-4F6A-9C11-0D2E4B6A8C10"
    > The ferryman holds out his hand.
    * [pay 1 coins] Pay.
        > He bites it.
        goto far_bank
    * [if coins > 5] Buy the boat.
        end across
    * Swim.
        match stroke():
            good:
                > The current is kind.
                goto far_bank
            bad:
                > The current is not.
                end drowned

procedure stroke() -> luck:
    return good if openly(2d6) == 12 else bad

scene far_bank "The Far Bank":
    let age = d100
    > Reeds, and a heron. It is {age} years old.
    * Walk on.
        end across

ending across "Across":
    won: true

ending drowned "Drowned":
    > Down you go.

test "paying gets you over":
    play crossing
    choose "Pay"
    expect coins == 0
"""


@pytest.fixture(scope="session")
def libraries_home(needs, tmp_path_factory):
    """A home for the cache, so that the libraries are fetched once."""
    needs(find_spec("deno"), "the `write` extra")
    return tmp_path_factory.mktemp("home")


class Server:
    """`wutherwyld write`, as a user runs it."""

    def __init__(self, home, folder, *arguments):
        self.home, self.folder, self.arguments = home, folder, arguments
        self.start()

    def start(self, *more):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "wutherwyld", "write", "--no-open", *self.arguments, *more],
            cwd=self.folder,
            env=os.environ | {"WUTHERWYLD_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        lines = (line.strip() for line in self.process.stdout)
        self.address = next(line for line in lines if line.startswith("http"))
        self.port = re.search(r":(\d+)/", self.address)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def serve(libraries_home, tmp_path):
    servers = []

    def serve(*arguments):
        servers.append(Server(libraries_home, tmp_path, *arguments))
        return servers[-1]

    yield serve
    for server in servers:
        server.kill()
