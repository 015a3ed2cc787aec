import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn

from harness.synthetic.redaction_texts import generated
from kith.core.redaction import Redacted, redact, redact_json
from kith.entities.matching import Field
from kith.entities.resolution import redact_record
from kith.notebooks.models.turns import TurnInput, continue_turns, redact_turns

CARD = "4111111111111111"
BODY = "MIIEvQIBADANBgkq9w0BAQEFAASC" * 2
BEGIN, END = "-----BEGIN RSA " + "PRIVATE KEY-----", "-----END RSA " + "PRIVATE KEY-----"
RANDOM = "a1B2c3D4e5F6g7H8i9J0" * 5

# Braces enclose what must be replaced, and the marker follows the bar.
REPLACED = [
    "卡号{4111111111111111|card}已存",
    "{4111-1111 1111.1111|card}",
    "Use {3782 822463 10005|card}.",
    "{４１１１　１１１１　１１１１　１１１１|card}",
    "{٤١١١١١١١١١١١١١١١|card}",
    "{4111\u200b1111\u00a01111–1111|card}",
    "{4111, 1111, 1111, 1111|card}",
    "{41111111 11111111|card}",
    "{4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1|card}",
    "1001,{4111 1111 1111 1111|card},Ann",
    "for my order {4111 1111 1111 1111|card}",
    "The card for this order is {4111111111111111|card}",
    "card_{4111111111111111|card}",
    "My card number is {4111 1111 1111 1112|card}, I think",
    "Block card {503867297114|card}",
    "{4111 1111 1111 1111|card} 12/27 {123|security-code}",
    "{4111111111111111|card} 1227 {123|security-code}",
    "{4111 1111 1111 1111|card} {123|security-code}",
    "{41111111111111111227123|card}",
    "{4111111111111111|card}, exp 12/2027, CVV {123|security-code}",
    "it's {four one one one, one one one one, double one double one, eleven eleven|card} thanks",
    "{forty-two forty-two 4242 forty two forty two 42 42|card}",
    "Pay {GB82 WEST 1234 5698 7654 32|iban} by Friday",
    "{de89370400440532013000|iban}",
    "{BE68 5390 0754 7034|iban} from Ann",
    "IBAN {DE89 3704 0044 0532 0130 01|iban}",
    "{536-22-8726|national-id}",
    "SSN: {536228726|national-id}",
    "my social is {five three six, two two, eight seven two six|national-id}",
    "NI number {AB 12 34 56 C|national-id}",
    "National Insurance: {AB123456C|national-id}",
    "SIN {130 692 544|national-id}",
    "Aadhaar {2341 2341 2346|national-id}",
    "PAN {ACUPA7085R|national-id}",
    "DNI {12345678Z|national-id}",
    "NIE {X2482300W|national-id}",
    "{390.533.447-05|national-id}",
    "身份证号{11010519491231002X|national-id}",
    "personnummer {880320-0016|national-id}",
    "passport number {X1234567|national-id}",
    "routing {021000021|routing}, account {12345678|account}",
    "sort code {20-00-00|routing} acct no. {5577 9911|account}",
    "sort code {20-00-00|routing} {55779911|account}",
    "{95381901|account} is my account #",
    "my account number {153, 531, 981|account}",
    "Meine Kontonummer ist {532013000|account}",
    "pin{4821|pin}",
    "My PIN is {1985|pin}",
    "The PIN for my phone is {4821|pin}",
    "PIN for account {12345678|account} is {4821|pin}",
    "My PIN is either {4821|pin} or {9503|pin}. Try {4821|pin} first.",
    "my pin is {four eight two one|pin}",
    "my pin is {forty-eight twenty-one|pin}",
    "my pin is {four thousand eight hundred and twenty one|pin}",
    "PIN {4, 8, 2, 1|pin}",
    "mi PIN es {cuatro ocho dos uno|pin}",
    "My debit card PIN code is {482193|pin}",
    "the three digits on the back are {737|security-code}",
    "{482193|one-time-code} is your Acme verification code",
    "Your one-time code is {482 193|one-time-code}. It expires in 10 minutes.",
    "OTP: {A7K9Q2|one-time-code}",
    "The code is {482193|one-time-code}",
    "Card:{4111111111111111|card}exp12/27",
    "pin {4821|pin}, 2024-01-15",
    "My PIN is {4821|pin}. 2024 was a good year",
    "bank account number {12345678|account} 555-010-1234",
    "ID number {7503305044089|national-id}",
    "验证码是{482193|one-time-code}",
    "For the order: {4111 1111 1111 1111|card}",
    "For the order: {4111111111111111|card}",
    "Total: {4111 1111 1111 1111|card}",
    "Charge the monthly total to {4590 5318 5034 4682|card}",
    "Ann {4590 5318 5034 4682|card}\nBo {4556 7375 8689 9855|card}",
    "{4222222222222|card} exp 12/27",
    "Customer account number {10048213|account}, sort code {20-00-00|routing}",
    "Pay into account {48213377|account}",
    "postgres://app:{Tr0ub4dorXq9|password}@db.test/shop",
    "redis://:{p@ss|password}@cache.test, or mail bo@acme.test",
    "Authorization: Basic {YXBwOlRyMHViNGRvclhxOQ==|token}",
    "Cookie: theme=dark; sessionid={9f8e7d6c5b4a39281706|token}",
    "curl -u admin:{hunter2|password} https://api.test",
    "mysqldump -P3306 -uroot -p{swordfish|password} shop",
    "DB_PASSWORD={a&b;c,d$x9|password}",
    "DB_PASSWORD='{correct horse battery staple|password}'",
    "db:\n  password: {swordfish|password}\n  port: 5432",
    '"password": "{pa\\"ss word|password}", "user": "ann"',
    "Server=a;Pwd={swordfish|password};Encrypt=true",
    "otpauth://totp/Shop:ann?secret={JBSWY3DPEHPK3PXP|token}&issuer=Shop",
    "The password for the staging db is {Tr0ub4dor&3|password}.",
    "I changed my password to {Winter2024!|password}",
    "jdbc:oracle:thin:scott/{tiger|password}@//db.test:1521/shop",
    "sqlplus scott/{Tr0ub4dor|password}@shop",
    "db:\r\n  secret: >-\r\n    {a1B2c3D4\r\n    e5F6g7H8|token}\r\n  port: 5432",
    "APP_KEY={base64:a1B2c3D4e5F6g7H8i9J0a1B2c3D4e5F6g7H8i9J0a1A=|token}",
    "docker login -u ann --password-stdin <<< '{swordfish|password}'",
    'user,Password,note\r\nbob,{swordfish|password},"a,b"\r\n"Lee, Ann","{a,b9x|password}",\r\ncy,,\r\nSo, there',
    "api_key\tuser\n{a1B2c3D4e5|token}\tbob",
    "密码是{abc12345|password}，谢谢",
]
ANSWERS = [
    ("your PIN?", "{4821|pin}"),
    ("your PIN?", "Oh, {4821|pin}. I was born in 1985 and my zip is 94110."),
    ("Thanks for the PIN. And your zip?", "94107"),
    ("Thanks for the PIN. Could you repeat it?", "{4821|pin}"),
    ("And your PIN, please.", "{oh three one four|pin}"),
    ("Account number?", "It's {1535 3198 1|account}"),
    ("Account number?", "{5550101234|account}"),
    ("Account number?", "No idea, call me on 5550101234"),
    ("Account number?", "No idea, call me on 07400 123456"),
    ("Account number?", "I'm at +49 1512 3456789"),
    ("Your account number and PIN?", "{68318931|account}, {4821|pin}"),
    ("What is your customer account number?", "10048213"),
    ("What is your password?", "It's {Tr0ub4dor|password}"),
    ("What is your password?", "I forgot it, sorry."),
    ("What is the CVV?", "{737|security-code}"),
    ("Read me the code we just sent", "{482193|one-time-code}"),
    ("Your National Insurance number?", "{AB123456C|national-id}"),
    ("What is the phone number on the account?", "5550101234"),
    ("What is your order number?", CARD),
    ("What is your date of birth?", "0314"),
    ("What is the PIN code of your address?", "560001"),
    ("PIN reset flow", "Handled 1500 calls in 2024, on port 8080."),
    ("Account migration", "Finished at 1700000000, after 12345678 writes."),
]
KEPT = [
    "1700000000004 1700000000000004 1700000000000000004",
    "41111111-1111-1111-8111-411111111111",
    "0.4111111111111111 and 4111111111111111.25",
    "commit 4111111111111111abcdef0123456789abcdef01",
    "Order 4111111111111111, invoice no. 4111 1111 1111 1111, ORD-4111111111111111",
    "https://shop.example/orders/4111111111111111",
    "Tracking 9400 4111 1111 1111 1111 22",
    "Part 536-22-8726",
    "ISBN 978-0-306-40615-7, IMEI 356938035643809",
    "Call +44 20 7946 0958 or (555) 010-1234 about the account",
    "About my account, I'm on 555-010-1234",
    "The account was opened 2024-01-15 at 10:30 with $12500000",
    "My account balance is 1234567.89",
    "AWS account 123456789012, account id 12345678",
    "Card ending in 1111, expires 12/27",
    "The card was declined at 1700000000004 with error 4001",
    "Bengaluru, PIN code 560001",
    "12 MG Road, Bengaluru, PIN 560001",
    "Pin numpy to 1.26.4, pin node 20.11.1, GPIO pin 13",
    "The PIN service listens on 8080 and returned 5003 errors",
    "PIN reset shipped in 2024, see ticket 48213",
    "The OTP endpoint returns 4290 when the timeout is 3000",
    "OTP uses SHA256",
    "OTP service on localhost:8080",
    "PIN reset #48213",
    "Account manager: Bob, 5550101234",
    "CVV check failed with status 402",
    "Fixed routing for 10.0.12.104 and 2001:db8::4821, at 37.7749295, -122.4194155",
    "Password reset failed, code 4012",
    "one or two of the three options",
    "4006381333932 and 4915123456787",
    "Birthday card 4006381333931",
    "Monthly units: 4590 5318 5034 4682",
    "Warehouse A: 4590 5318 5034 4682",
    "North 4590 5318 5034 4682\nSouth 1200 1350 1100 1475",
    "[4590, 5318, 5034, 4682]",
    "Meter number 4111111111111111",
    "Salesforce account 48213377",
    "Customer account number 10048213",
    "My Netflix account number is 48213377",
    '"account": "48213377"',
    "password = request.form['password']",
    'password = input("Password: "); name = input("Name: ")',
    "The password is case-sensitive. Password: see the vault",
    '["user", "password", "address1"]',
    "Pwd=$DB_PASSWORD; hashed with password: sha256",
    "Student,Pass\nAnn,fail",
    "SELECT id,password,\nname,email,\nage FROM users",
    "Enter your username, password\nand code, then continue",
    "PWD=/home/ann next_page_token=abcdef0123456789abcd",
    "Prior authorization: PA123456789012",
    "I could not login so ran mkdir -p build",
    "ein Betrag von 12345678",
    "sk-learn-is-not-a-key-at-all, task-0123456789abcdefghijklmn",
    'api_key = os.environ["SERVICE_API_KEY_NAME_2"]; secret_key = settings.oauth2_signing_secret_key',
    f"The file starts with {BEGIN} and ends with {END}.",
    "-----BEGIN PUBLIC KEY-----\n" + BODY + "\n-----END PUBLIC KEY-----",
]
TOKENS = [
    "kith" + "_" + RANDOM[:41] + "_-",
    "sk" + "-proj-" + RANDOM,
    "sk" + "-ant-api03-" + RANDOM,
    "sk" + "_live_" + RANDOM[:24],
    "gh" + "p_" + RANDOM[:36],
    "xox" + "b-1234567890-1234567890-" + RANDOM[:24],
    "AK" + "IA" + RANDOM[:16].upper(),
    "AI" + "za" + RANDOM[:35],
    "hf" + "_" + RANDOM[:34],
    "ey" + "J" + RANDOM[:17] + ".ey" + "J" + RANDOM[:30] + "." + RANDOM[:43],
]


def both(case):
    """A case as it is typed, and as it must be stored."""
    typed = stored = ""
    for part in case.replace("}", "{").split("{"):
        secret, bar, marker = part.partition("|")
        typed += secret
        stored += f"[{marker}]" if bar else part
    return typed, Redacted(stored, case.count("{"))


@pytest.mark.parametrize(("previous", "case"), [*(("", case) for case in REPLACED + KEPT), *ANSWERS])
def test_sensitive_numbers_are_replaced_once_and_everything_else_survives(previous, case):
    typed, stored = both(case)
    assert redact(typed, previous) == stored
    assert redact(stored.text, previous) == Redacted(stored.text, 0)


@pytest.mark.parametrize(
    ("around", "secret", "kept"),
    [
        ("password: |\n  %s\nport: 5432", "swordfish", "${PASSWORD}"),
        ("Uid=sa;Pwd={%s};Encrypt=yes", "Tr0ub;4}}dor", "db_password"),
        ("echo %s | docker login -u ann --password-stdin", "swordfish", "$TOKEN"),
        ("printf '%%s' '%s' | sudo -S reboot", "Tr0ub4dor", "${PASSWORD}"),
        ("| user | password |\n|---|---|\n| bob | %s |", "Tr0ub4dor", "required"),
    ],
)
def test_a_secret_goes_from_where_a_placeholder_stays(around, secret, kept):
    assert [redact(around % each).text for each in (secret, kept)] == [around % "[password]", around % kept]


@pytest.mark.parametrize(
    "call",
    [
        "Your card number?; {4532|card}; Yes; {5151|card}; {5151|card}. Next part?; {four two eight three|card}",
        "My card number starts {4532 5151|card}; Go on; {4283. 5368|card}, expiry 1227; And the total?; 1500",
        "How will you pay?; By card; {3782 822463|card}; Mm-hm; {10005|card}; That will be $120",
        "Your card number?; {4111 1111 1111 1111|card}; How many?; 1500",
        "Your card number?; I don't have it; Your order number then?; 48213377",
        "The last four digits of your card?; 5368",
        "My card was declined; How much was it?; 4500",
    ],
)
def test_the_pieces_of_a_card_go_until_the_talk_moves_on(call):
    typed, stored = zip(*map(both, call.split("; ")), strict=True)
    redacted = redact_turns([TurnInput(speaker="contact", text=text) for text in typed])
    assert tuple(continue_turns(redacted, "", 0)[0]) == stored


@pytest.mark.parametrize("command", ["git hash-object --stdin", "grep login -c"])
def test_what_is_piped_to_any_other_command_stays(command):
    assert redact(f"echo hello | {command}").count == 0


def test_generated_secrets_go_and_generated_numbers_and_code_stay():
    texts = [(text, secret, redact(text).text) for _, text, secret in generated(seed=3, each=60)]

    assert [text for text, secret, stored in texts if (secret in stored if secret else stored != text)] == []


def test_a_record_keeps_only_the_fields_that_matching_reads():
    read = {"ssn": "536-22-8726", "ref": "390.533.447-05", "phone": [CARD]}
    data = read | {"tax_id": "536-22-8726", "address": {"street": "PIN 4821 Mill Road", "gate_code": 4821}, "n": CARD}
    stored = read | {"tax_id": "[national-id]", "address": data["address"] | {"gate_code": "[pin]"}, "n": "[card]"}
    mapping = {"ref": Field.NATIONAL_ID, "tax_id": None}

    assert redact_record(data, mapping) == (stored, 3)
    assert redact_record(stored, mapping) == (stored, 0)


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
@pytest.mark.parametrize("around", ["Use %s.", 'KEY="%s"', "密钥%s已存", "a\\n%s"])
def test_well_known_tokens_are_replaced(token, around):
    assert redact(around % token) == Redacted(around % "[token]", 1)


@pytest.mark.parametrize("name", ["Authorization: Bearer ", "aws_secret_access_key = ", '"apiKey": "'])
def test_a_random_value_is_a_token_when_it_is_named_as_one(name):
    assert redact(name + RANDOM[:40]).text == name + "[token]"


@pytest.mark.parametrize(
    "key",
    [
        f"{BEGIN}\n{BODY}\n{BODY}\nab==\n{END}",
        f"{BEGIN}\\n{BODY}\\n{BODY}\\n{END}",
        f"{BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F1E\n\n{BODY}\n{END}",
        f"{BEGIN}\r\n> {BODY}\r\n> {BODY}\r\n> {END}",
        f"{BEGIN}\n{BODY}\nMIIEv",
        f"{BEGIN}\n{BODY}",
        f"{BODY}\n{BODY}\nab==\n{END}",
    ],
    ids=range(7),
)
def test_private_keys_go_whole_even_when_cut_short(key):
    assert redact(f"Key: {key}\nPlease rotate it.") == Redacted("Key: [private-key]\nPlease rotate it.", 1)


def test_words_between_two_cut_keys_survive():
    text = f"{BEGIN}\n{BODY}\nThat one is old. The file ends with\n{END}"
    assert "That one is old." in redact(text).text


@pytest.mark.parametrize(("start", "item"), [("", "4111 1111 1111 1111 "), ("Bank account numbers: ", "%d, ")])
def test_a_long_list_is_redacted_to_its_end(start, item):
    text = start + "".join(item.replace("%d", str(68318931 + n)) for n in range(200))
    assert redact(text).count == 200


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["4", "51", "2221", "6011", "3530"]), st.integers(0, 10**15), st.sampled_from(["", " ", "-"]))
def test_any_networks_card_is_replaced_without_a_cue(prefix, serial, gap):
    digits = (prefix + f"{serial:015}")[:15]
    digits += luhn.calc_check_digit(digits)
    assert redact(f"Use {gap.join(digits[at : at + 4] for at in range(0, 16, 4))}.").text == "Use [card]."


FRAGMENTS = st.sampled_from(
    [
        *(word for case in REPLACED for word in both(case)[0].split()),
        *("[card]", "[pin]", "order", "is", "\n", "\ud83d", "İ", "ß", "²", "12/27", BEGIN, END, BODY, *TOKENS),
    ]
)
TEXTS = st.lists(st.tuples(FRAGMENTS, st.sampled_from([" ", " ", ", ", "-", ""])).map("".join)).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, st.sampled_from(["", *(previous for previous, _ in ANSWERS)]))
def test_redacting_twice_changes_nothing_more(text, previous):
    once = redact(text, previous)
    assert (once.count == 0) == (once.text == text)
    assert redact(once.text, previous) == Redacted(once.text, 0)


@pytest.mark.parametrize(
    ("value", "stored", "count"),
    [
        ({"pin": 4821}, {"pin": "[pin]"}, 1),
        ({"card_number": int(CARD)}, {"card_number": "[card]"}, 1),
        ({"user": {"atmPIN": ["0314", 4821.0]}}, {"user": {"atmPIN": ["[pin]", "[pin]"]}}, 2),
        ({"savings": {"number": 48213377, "year": 2027}}, {"savings": {"number": "[account]", "year": 2027}}, 1),
        (
            {"account": {"number": 4821}, "bank": "Ally"},
            {"account": {"number": "[account]"}, "bank": "Ally"},
            1,
        ),
        ({"bank": {"account": "48213377"}}, {"bank": {"account": "[account]"}}, 1),
        ({"dbPassword": 'two "words"', "pass": "letmein"}, {"dbPassword": "[password]", "pass": "[password]"}, 2),
        ({"Authorization": "Basic dXNlcjpwYXNz"}, {"Authorization": "Basic [token]"}, 1),
        ([{"name": "CVV", "value": 737}], [{"name": "CVV", "value": "[security-code]"}], 1),
        ({"cvv2": 737, "2fa": 482193}, {"cvv2": "[security-code]", "2fa": "[one-time-code]"}, 2),
        ({"note": f"paid by {CARD}"}, {"note": "paid by [card]"}, 1),
        ({"client_secret": RANDOM}, {"client_secret": "[token]"}, 1),
        ({CARD: 1, "4242424242424242": 2}, {"[card]": 1, "[card] (2)": 2}, 2),
    ],
)
def test_json_keys_say_what_their_values_are(value, stored, count):
    assert redact_json(value) == (stored, count)
    assert redact_json(stored) == (stored, 0)


@pytest.mark.parametrize(
    "value",
    [
        {"a": {"b": [1, None]}, "n": 9007199254740993},
        {"id": int(CARD), "orderId": CARD, "user_ids": [int(CARD)], "created_at": 1700000000004, "card_id": CARD},
        {"pin": True, "pin_attempts": 1200, "otp_ttl": 3000, "account_id": 12345678, "pincode": 560001},
        {"pin": {"x": 1200}, "account_balance": 12345678, "card_created": 1700000000004, "pin_set_at": 1700000000},
        {"account": "48213377", "account_number": 10048213, "barcode": "4006381333931", "units": [4590, 5318]},
        {"password": "${DB_PASSWORD}", "password_hint": "first pet", "boarding_pass": "BA2490", "token": "hello"},
        [1.0, 4111.111111111111, -4821, 10**400, 1e300, float("inf"), "", {}],
    ],
)
def test_harmless_json_comes_back_as_it_was(value):
    stored, count = redact_json(value)
    assert (json.dumps(stored), count) == (json.dumps(value), 0)
