"""The image's health check: it fails unless the gateway in this container answers /readyz."""

import os
from http.client import HTTPConnection

# Unlike urllib, this ignores the proxy that a container may need for its downloads.
gateway = HTTPConnection("127.0.0.1", int(os.environ["KITH_PORT"]), timeout=4)
gateway.request("GET", "/readyz")
raise SystemExit(gateway.getresponse().status != 200)
