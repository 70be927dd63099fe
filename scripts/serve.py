"""Serves a directory on loopback until it is interrupted: serve.py DIRECTORY PORT."""

import contextlib
import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


def main(directory: str, port: int) -> None:
    handler = functools.partial(SimpleHTTPRequestHandler, directory=directory)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        sys.exit(f"dev: cannot serve on port {port}: {error.strerror}; choose another with --port")
    print(f"Serving {directory} at http://127.0.0.1:{server.server_port}/ until Ctrl+C", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
