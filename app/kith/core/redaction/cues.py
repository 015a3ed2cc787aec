"""The words that say what a nearby number is. They are matched in folded text."""

import re
from enum import Enum

from kith.core.redaction.spans import Marker, fold

_NUMBER = r" (?:number|num|nbr|no|nr|#)"


def _words(spaced: str, unspaced: str = "") -> tuple[str, str]:
    """Patterns for whole words, where a space stands for any joint or none, and for words in other scripts."""
    return fold(spaced).replace(" ", "[ _-]?"), fold(unspaced)


class CueKind(Enum):
    """Where two start at the same place, the earlier one wins."""

    REFERENCE = _words(
        r"(?:aws|gcp|cloud|service|user|ad|github|twitter) account|account id|card id"
        r"|(?:loyalty|library|membership|sim|graphics|trello|boarding) card"
        r"|order|invoice|ticket|tracking|shipment|parcel|package|waybill|awb|fedex|usps|dhl|booking|reservation"
        r"|confirmation|reference|ref|receipt|transaction|txn|serial|imei|isbn|ean|upc|gtin|barcode|sku|part|po"
        r"|case|claim|policy|(?:customer|member|employee) number"
        r"|id(?!\snumber)|uid|uuid|guid|trace|span|seed|nonce|hash|checksum"
        r"|commit|sha|timestamp|ts|epoch|nano|micro|millis|offset|cursor|sequence|seq|byte|status|build|job|run",
        "订单|注文|单号",
    )
    PLAIN = _words(
        r"(?:tele|cell )?phone|tel|mobile|cell|fax|call|dial|whatsapp|reach|extension|ext|zip|post code|postal|address"
        r"|apt|suite|unit|room|flight|born|birth|birthday|dob|date|year|expir[a-z]{1,5}|exp|ending|ends|last (?:four|4)"
        r"|balance(?=\sis|\sof|\swas|:)|price|cost|total|amount|fee|limit|salary|revenue|budget|paid|owe|count|size|length|timeout|ttl|latency"
        r"|port|version|release|error|http|exit|line|issue|bug|pr|rfc|iso|gpio|map pin|(?:promo|discount|area) code",
        "电话|手机|電話",
    )
    SECURITY_CODE = _words(
        r"cv[vcn]2?|ccv|security (?:code|number|digit)|card (?:verification (?:code|value|number)|code)"
        r"|(?:digits|numbers?|code) on the back|código de seguridad|cryptogramme|prüfnummer",
        "安全码|セキュリティコード",
    )
    ONE_TIME_CODE = _words(
        r"t?otp|2fa|mfa|one time (?:code|pass code|password|pin)|(?:six|6) digit code"
        r"|(?:verification|verify|authentication|authenticator|auth|login|log in|sign in|sms|two factor|recovery"
        r"|backup|reset) code|code (?:(?:that )?(?:we|i|you|they)(?:'ve| have)? (?:just )?(?:sent|texted|received|got))"
        r"|código de verificaci[oó]n|código de verificação|code de vérification|bestätigungscode",
        "验证码|驗證碼|認証コード|確認コード|인증번호|код подтверждения",
    )
    CODE = _words(r"(?:your|my|the) code(?=\sis|\swas|[:?])")
    PIN = _words(
        r"p\.i\.n\.?|[mt]?pin(?: code)?|pass code|password"
        r"|(?:access|door|gate|alarm|unlock|secret) code|geheimzahl|code secret",
        "密码|密碼|暗証番号|비밀번호|пин-код",
    )
    NATIONAL_ID = _words(
        rf"ssn|ss #|social security|social(?=\sis|\?|:)|social insurance"
        r"|national (?:insurance|id|identity|identification)|id card|identity card"
        rf"|nino|ni{_NUMBER}|nhs{_NUMBER}|itin|tax (?:payer )?(?:id|identification|file|number)|tfn"
        rf"|identity{_NUMBER}|(?:government|resident|citizen|emirates) id|passport|driv(?:er'?s?|ing) licen[cs]e"
        r"|aadhaa?r|pan card|cpf|curp|bsn|burgerservicenummer|pesel|personnummer|fødselsnummer|henkilötunnus|nric|hkid"
        r"|codice fiscale|steuer (?:id|identifikationsnummer)|sozialversicherungsnummer|sécurité sociale"
        r"|seguro social|kimlik|cnic|dni",
        "身份证|身分證|マイナンバー|주민등록번호|снилс|паспорт",
    )
    SHORT_ID = _words(r"sin|pan|tin|ein|nin|nie|nif|nir|cpr|rut|cnp|oib|pps|ppsn|ahv|nhs|ird|id number")
    IBAN = _words("iban")
    ROUTING = _words(rf"routing(?:{_NUMBER})?|aba|rtn|sort code|bsb|transit{_NUMBER}|blz|bankleitzahl")
    ACCOUNT_NUMBER = _words(
        rf"(?:acc(?:ou+|o|u)?nt|acct?|a/c)\.?{_NUMBER}|(?:bank|checking|savings|current) (?:account|acct|details)"
        r"|konto (?:nummer|nr)|n[uú]mero de (?:cuenta|compte|conta)|rekeningnummer|clabe",
        "银行账号|账号|帐号|口座番号|계좌번호|номер счета|номер счёта",
    )
    ACCOUNT = _words(r"account|acct|acc|a/c|bank|checking|savings|konto|cuenta|compte")
    CARD = _words(
        r"(?:credit |debit |master )?card|cc|ccn|visa|amex|american express|maestro|diners|jcb|union pay"
        r"|tarjeta|carte|(?:kredit)?karte|kartennummer|cartão|carta",
        "卡号|信用卡|银行卡|カード|카드|карт[аыу]|بطاقة",
    )
    IDENTITY_CHECK = _words(r"authenticate|maiden name|security question|verify your|your date of birth")


HARMLESS = frozenset({CueKind.REFERENCE, CueKind.PLAIN})
BANKING = re.compile(
    r"bank(?!rupt| transfer| holiday)|\bbanc[ao]|banque|银行|銀行|\b(?:iban|swift|bic|ifsc|routing|aba|bsb|ach|sepa|pin"
    r"|atm|sort[ _-]?code|wired?|savings|checking(?= ?(?:#|:|\d))|(?:checking|current) acc[a-z]*(?! status)|deposit"
    r"|debit|beneficiary|payee|remit|credit union"
    r"|chase|wells fargo|citi|barclays|hsbc|lloyds|natwest|santander|monzo|revolut|hdfc|icici|bbva)(?![a-z])"
)
"""What says that an account nearby is a bank's."""
MARKERS = "|".join(re.escape(marker) for marker in Marker)
_SPACED = "|".join(f"(?:{cue.value[0]})s?(?![a-z])(?P<{cue.name}>)" for cue in CueKind)
_UNSPACED = "|".join(f"(?:{cue.value[1]})(?P<{cue.name}_>)" for cue in CueKind if cue.value[1])
_CUE = re.compile(rf"(?<![a-z])(?=[a-z26])(?:{_SPACED})|(?=[^\0-\x7f])(?:{_UNSPACED})|{MARKERS}")

_FILLERS = (
    "is was are be it its it's that that's this here here's number num nbr no nr code card digits value details as of "
    "now new old my the should would will might may could must i think believe guess maybe probably either or actually "
    "entered input raw just still reads um uh er well ok okay yes yeah sure oh so please try which 's es ist est lautet"
)
_SIGNS = r"[\s:=#,\"'`*_|()>.№-]"
# What may stand between a cue and its own number: `PIN: `, `PIN is either `, `PIN for my phone is `.
LINK = re.compile(
    rf"(?: (?:for|on|of|from) (?:[a-z']+ ){{1,3}}?(?=is|was))?"
    rf"(?:(?!\.\s+[a-z]{{3}}(?<!num)|\n\n){_SIGNS}|(?:{'|'.join(_FILLERS.split())}|(?:changed|set|reset) to)(?![a-z])"
    r"|号码|番号|[是为号はが는은]|です){0,16}+"
)
# A harmless word claims only a number that follows it with nothing but this between.
LABEL_LINK = re.compile(r"(?:[ :=#\"'`*_/.-]|(?:number|num|no|nr|code|is|was|号)(?![a-z])){0,8}+")


def cues_in(view: str, start: int = 0, end: int | None = None) -> list[tuple[CueKind, re.Match[str]]]:
    """The cues in a stretch of folded text, in order. A marker's own word is no cue."""
    matches = _CUE.finditer(view, start, len(view) if end is None else end)
    return [(CueKind[found.lastgroup.rstrip("_")], found) for found in matches if found.lastgroup]
