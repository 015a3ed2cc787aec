"""Seeded texts for the redaction benchmark: numbers that must survive, and secrets that must not.

Every harmless number that can pass the Luhn check does, where one in ten would by chance.
"""

import base64
import json
import string
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random
from urllib.parse import quote

import phonenumbers
from stdnum import ean, luhn

_json = partial(json.dumps, ensure_ascii=False)
_WORDS = ("amber", "falcon", "marble", "pepper", "orchid", "walnut", "harbor", "thunder", "violet", "cobalt", "otter")
_PLACES = ("North", "South", "East", "West", "Berlin", "Lagos", "Lima", "Osaka", "Retail", "Online")
_REGIONS = ("DE", "AT", "BR", "ID", "CN", "AR", "NG", "GB", "IN", "MX", "TR", "IT", "BD", "JP", "PK")
_CARDS = [("4", 16), ("4", 16), ("51", 16), ("55", 16), ("2221", 16), ("34", 15), ("37", 15), ("6011", 16), ("62", 16)]


def _digits(random: Random, size: int, prefix: str = "") -> str:
    return prefix + "".join(random.choices(string.digits, k=size - len(prefix)))


def _passing(make: Callable[[], str]) -> str:
    while not luhn.is_valid("".join(filter(str.isdigit, number := make()))):
        pass
    return number


def _fill(random: Random, templates: list[str], value: str) -> str:
    return random.choice(templates).replace("§", value)


def barcode(random: Random) -> str:
    def make() -> str:
        body = _digits(random, *random.choice([(12, "4"), (12, "4"), (12, "50"), (11, "0"), (13, "30"), (12, "978")]))
        return body + ean.calc_check_digit(body)

    around = ["§", "Scanned § at the till.", "Oat milk 1L,§,2.49", "We are out of §.", "| § | Pencil HB | 12 |"]
    return _fill(random, [*around, "EAN §", "The label reads §", "Restock § by Friday"], _passing(make))


def phone(random: Random) -> str:
    def make() -> str:
        example = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
        assert example is not None
        start = f"{example.country_code}{example.national_number}"
        return _digits(random, len(start), start[:-6])

    region = random.choice(_REGIONS)
    around = ["§", "Hans: §", "+§", "00§", "wa.me/§", "§@s.whatsapp.net", "Text me on § after six.", "Ann Lee,§,Lima"]
    return _fill(random, [*around, "Her account manager is on §.", "Ask the bank for Ada, §"], _passing(make))


def identifier(random: Random) -> str:
    if random.random() < 0.5:
        owner = random.choice(
            ("Salesforce", "Customer", "Zendesk", "Loyalty", "Ledger", "Stripe", "Electricity", "Vendor")
        )
        around = [f"{owner} account §", f"{owner} account number §", f"{owner} account no. § was renewed.", "Account §"]
        around += ['{"account": "§"}', "account_number=§", f"Transfer {owner} account § to Dana."]
        return _fill(random, around, _digits(random, random.randint(7, 12), random.choice("1248")))
    if random.random() < 0.3:
        size = random.randint(17, 19)
        return _fill(random, ["See message §.", "/channels/§", "§"], _passing(lambda: _digits(random, size, "4")))
    thing = random.choice(
        ("Meter", "Voucher", "Licence", "Shipment", "Asset", "Patient", "Contract", "Device", "Ticket")
    )
    around = [f"{thing} {word}§" for word in ("number ", "no. ", "ID: ", "#", "number is ", "code ")]
    return _fill(random, around, _passing(lambda: _digits(random, 16, random.choice(["4", "52", "60"]))))


def figures(random: Random) -> str:
    def row(low: int = 0) -> str:
        low = low or random.randint(1000, 6000)
        return gap.join(str(random.randint(low, low * 3 // 2)) for _ in range(4))

    gap = random.choice([" ", " ", "  ", "\t", ", ", ",", "\n"])
    passing = _passing(lambda: row(4000))
    if gap != "\n" and random.random() < 0.4:
        rows = [row() for _ in range(random.randint(1, 4))]
        rows.insert(random.randint(0, len(rows)), passing)
        return "\n".join(f"{place}{gap}{each}" for place, each in zip(random.sample(_PLACES, 5), rows, strict=False))
    label = random.choice(["Monthly units", "Visitors", "Revenue by quarter", "Meter readings", "Steps", "Output"])
    return _fill(random, [f"{label}: §", f"{label} were §.", f"{label}\n§", "We shipped § units."], passing)


def code(random: Random) -> str:
    name = random.choice(["password", "db_password", "api_key", "client_secret", "token", "passphrase"])
    around = [
        "§ = request.form['§']", '§ = os.environ.get("¶")', "¶=${¶}", "¶=$¶", "§: ${{ secrets.¶ }}", "§: <your §>",
        "def login(user: str, §: str) -> None:", "connect(user=user, §=§)", "self.§ = §", "§ = settings.¶", "¶=",
        "const § = await read§();", '{"§": null}', '{"§": "********"}', "§: string;", "¶_FILE=/run/secrets/§",
        "§ = hash_v2(raw)", "if § == expected:", "The § is required.", "The § was changed in 2024.", "§: required",
        "postgres://app:${¶}@db.test/shop", "curl -u $USER:$¶ https://api.test", "§_min_length = 12", "§ = None",
        "docker run -u 1000:1000 -p 8080:80 shop", "mysql -u root -p shop", "https://shop.test:8443/a?to=bo@acme.test",
        'headers = {"Authorization": f"Bearer {§}"}', "The § is stored in 1Password.", "§ = config.oauth2.§",
    ]  # fmt: skip
    return _fill(random, around, name).replace("¶", name.upper())


def _password(random: Random) -> str:
    word, other = random.sample(_WORDS, 2)
    return random.choice(
        [
            f"{word.title()}{random.randint(1, 2030)}{random.choice(['', '!', '#', '*', '$'])}",
            f"{word}{random.choice('-_!@%^+')}{other}{random.randint(0, 99)}",
            "".join(random.choices(string.ascii_letters + string.digits, k=random.randint(10, 24))),
            base64.b64encode(random.randbytes(random.randint(12, 32))).decode(),
            random.randbytes(16).hex(),
        ]
    )


def configuration(random: Random) -> tuple[str, str]:
    secret = _password(random)
    prefix = random.choice(["db", "smtp", "admin", "redis", "ldap", "jwt"])
    name = random.choice(["password", "password", "passwd", "pass", "pwd", "secret", "passphrase", "secret_key"])
    upper, camel = f"{prefix}_{name}".upper(), prefix + name.title().replace("_", "")
    if random.random() < 0.25:
        secret = quote(secret, safe="!$*")
        around = [f"{scheme}://app:§@db.test/shop" for scheme in ("postgres", "mongodb+srv", "amqps", "https")]
        around += ["REDIS_URL=redis://:§@cache.test:6379/0", "jdbc:mysql://db.test/shop?user=app&password=§&ssl=true"]
    else:
        around = [
            f"PORT=8080\n{upper}=§\nDEBUG=false", f'export {upper}="§"', f"{prefix}:\n  {name}: §\n  port: 5432",
            f"[{prefix}]\n{name} = §\n", f"{prefix}.{name}=§", _json({"user": "app", camel: "§"}), f"ENV {upper} §",
            f"<{camel}>§</{camel}>", f"- name: {upper}\n  value: §", f"define('{upper}', '§');", f"'{camel}' => '§',",
            "Server=db.test;User Id=app;Password=§;Encrypt=true", "machine git.test login ann password §",
            _json(_json({camel: "§"})), f'{camel} := "§"', f'<add key="{camel}" value="§" />',
        ]  # fmt: skip
    return _fill(random, around, secret), secret


def command(random: Random) -> tuple[str, str]:
    secret = _password(random)
    around = [
        "curl -u admin:§ https://api.test", "curl -sS --user 'ann:§' https://api.test", "mysql -u root -p§ shop",
        "PGPASSWORD=§ psql -h db.test", "wget --password=§ ftp://files.test/a", "sshpass -p '§' ssh ann@host.test",
        "docker login -u ann -p § registry.test", "redis-cli -h cache.test -a § ping", "mongosh --password § shop",
        "CREATE USER app IDENTIFIED BY '§';", "ALTER ROLE app WITH PASSWORD '§';", "keytool -list -storepass §",
        "openssl rsa -in a.pem -passin pass:§", "kubectl create secret generic db --from-literal=password=§",
        "The wifi password is §", "Log in as ann, password: §", 'requests.get(url, auth=("ann", "§"))',
    ]  # fmt: skip
    if random.random() < 0.2:
        secret = base64.b64encode(f"ann:{secret}".encode()).decode()
        around = ["Authorization: Basic §", "curl -H 'authorization: Token §'", '{"Authorization": "Basic §"}']
    elif random.random() < 0.1:
        secret = base64.b32encode(random.randbytes(random.choice([10, 20]))).decode()
        around = ["otpauth://totp/Shop:ann?secret=§&issuer=Shop", "otpauth://totp/ann?issuer=Shop&secret=§"]
    return _fill(random, around, secret), secret


def card(random: Random) -> tuple[str, str]:
    prefix, size = random.choice(_CARDS)
    digits, gap = _passing(lambda: _digits(random, size, prefix)), random.choice(["", " ", " ", "-"])
    cuts = (0, 4, 10, 15) if size == 15 else (0, 4, 8, 12, 16)
    secret = gap.join(digits[start:end] for start, end in pairwise(cuts))
    around = ["§", "For the order: §", "Use § for the booking.", "Here are the details: §", "For this invoice, §"]
    around += ["Pay the total with §", "Thanks, it is §", "Ann Lee,§,12/27", "My number is §", "For your reference: §"]
    return _fill(random, around, secret), secret


def bank_account(random: Random) -> tuple[str, str]:
    secret = _digits(random, random.choice([8, 9, 11, 12]), random.choice("2357"))
    around = ["Wire it to account §.", "Bank account: §", "Account §, sort code 20-00-00", "My account number is §"]
    around += ["Savings account no. §", "Her Barclays account is §", "Account number § at First National Bank"]
    return _fill(random, around, secret), secret


HARMLESS = {
    "barcodes": barcode,
    "international phones": phone,
    "ids": identifier,
    "tables of figures": figures,
    "code without secrets": code,
}
SECRET = {"configuration": configuration, "commands": command, "cards with no cue": card, "bank accounts": bank_account}


def generated(seed: int, each: int) -> Iterator[tuple[str, str, str | None]]:
    """Each text with its kind, and the secret in it if it has one."""
    random = Random(seed)
    for _ in range(each):
        yield from ((kind, make(random), None) for kind, make in HARMLESS.items())
        yield from ((kind, *make(random)) for kind, make in SECRET.items())
