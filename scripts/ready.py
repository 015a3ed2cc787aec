"""The image's health check: it fails unless the gateway in this container answers /readyz."""

import os
from http.client import HTTPConnection

port = os.environ["KITH_PORT"]  # Kubernetes may have made it tcp://…, which the gateway ignores too.
# Unlike urllib, this ignores the proxy that a container may need for its downloads.
gateway = HTTPConnection("127.0.0.1", int(port) if port.isdecimal() else 8700, timeout=4)
gateway.request("GET", "/readyz")
raise SystemExit(gateway.getresponse().status != 200)
