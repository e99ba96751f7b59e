"""Users' bots that never give an answer."""

import os
import threading


def sleeper(kit, rng):
    print("Let me think.", flush=True)
    threading.Event().wait()


def crasher(kit, rng):
    os._exit(1)
