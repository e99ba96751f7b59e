"""A server that starts again at once each time that it is killed: `python -m tests.server.mortal DATABASE`.

It prints its address, and then the id of each process that serves, forked from one that has only got ready. The
bots think in threads, since a worker would take longer to start than all the rest.
"""

import os
import sys

from hexfleet.core.registry import rulesets
from hexfleet.server import thinking, workers
from hexfleet.server.running import Server

workers.Lane.run = lambda lane, job, *arguments: job(*arguments)
workers.Crew.warm = lambda crew: None
thinking.prepare()
for ruleset in rulesets():
    ruleset.scenarios, ruleset.state_type  # noqa: B018
server = Server("127.0.0.1", 0, sys.argv[1])
server.config.load()
server.referee.database.dispose()
print(server.url, flush=True)
while True:
    if not (child := os.fork()):
        server.serve_forever()
        os._exit(0)
    print(child, flush=True)
    os.waitpid(child, 0)
