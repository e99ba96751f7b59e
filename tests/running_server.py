"""A real server on loopback, in a thread of the test's own process."""

import threading

import httpx


def client(url):
    # No TLS is used, and loading the certificates would take longer than most tests.
    return httpx.Client(base_url=f"{url}/api/v1", timeout=120, trust_env=False, verify=False)


class RunningServer:
    """A server in a thread, with any of `Server`'s options."""

    def __init__(self, database, port=0, **options):
        from hexfleet.server.http.listening import Server

        self.database = str(database)
        self._server = Server("127.0.0.1", port, self.database, **options)
        self.url, self.service, self.key = self._server.url, self._server.service, self._server.access.host_key
        self.as_host = {"X-Host-Key": self.key}
        self.api = client(self.url)
        self._thread = threading.Thread(target=self._server.serve_forever, daemon=True)
        self._thread.start()

    def stop(self):
        self.api.close()
        self._server.stop()
        self._thread.join(30)
