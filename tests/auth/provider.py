"""An identity provider for tests: real keys, served as a JWKS on a port of its own."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from kith.auth.jwt_claims import JwtSettings

ISSUER = "https://id.example.test/"


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.private = {"first": rsa.generate_private_key(65537, 2048), "next": ec.generate_private_key(ec.SECP256R1())}
        self.published = ["first"]
        self.status = 200
        self.fetches = 0
        url = f"http://127.0.0.1:{self.server_port}/jwks"
        self.settings = JwtSettings(jwks_url=url, issuer=ISSUER, audience="kith", algorithms="RS256,ES256")

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def token(self, org, kid="first", key=None, algorithm=None, **claims):
        """A claim that is given as None is left out."""
        usual = {"iss": ISSUER, "aud": "kith", "sub": "ann", "exp": time.time() + 600, "kith_org": org}
        said = {name: value for name, value in (usual | claims).items() if value is not None}
        algorithm = algorithm or _algorithm(kid)
        return jwt.encode(said, None if algorithm == "none" else key or self.private[kid], algorithm, {"kid": kid})

    def key_set(self):
        keys = [
            jwt.get_algorithm_by_name(_algorithm(kid)).to_jwk(self.private[kid].public_key(), True) | {"kid": kid}
            for kid in self.published
        ]
        return {"keys": ["junk", {"kty": "RSA", "kid": "broken"}, *keys]}


def _algorithm(kid):
    return "ES256" if kid == "next" else "RS256"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.fetches += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.key_set()).encode())

    def log_message(self, *_):
        pass
