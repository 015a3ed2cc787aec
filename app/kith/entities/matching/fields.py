"""The fields that matching understands, and the names that they go by."""

import re
from collections.abc import Collection
from enum import StrEnum
from functools import lru_cache

from kith.core.text.folding import squash, vocabulary, words


class Field(StrEnum):
    EMAIL = "email"
    PHONE = "phone"
    NATIONAL_ID = "national_id"
    NAME = "name"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    SUFFIX = "suffix"
    GENDER = "gender"
    BIRTH_DATE = "birth_date"
    ADDRESS = "address"
    STREET_NUMBER = "street_number"
    UNIT = "unit"
    POSTCODE = "postcode"
    CITY = "city"
    COMPANY = "company"
    DOMAIN = "domain"
    WORKS_AT = "works_at"
    REPORTS_TO = "reports_to"
    PART_OF = "part_of"


_ORGANIZATIONS = """company organization organisation org business employer firm site store branch facility venue
    institution establishment restaurant merchant"""
_PERSONAL_IDS = """nationalid nationalidnumber ssn socsecid socialsecurity socialsecuritynumber socialsecurityno nino
    nationalinsurancenumber governmentid governmentidnumber cpf dni aadhaar"""
_NAMES = {
    Field.EMAIL: "email emails mail emailaddress emailaddresses emailaddr emailid correo courriel",
    Field.PHONE: """phone phones phonenumber phonenumbers phoneno phonenum telephone telephonenumber telephoneno tel
        telno mobile mobilenumber mobileno cell cellphone cellnumber contactnumber contactno msisdn whatsapp callerid
        landline carphone telefon telefono""",
    Field.NATIONAL_ID: f"{_PERSONAL_IDS} taxid taxnumber ein vatid vatnumber cnpj",
    Field.NAME: "name fullname displayname legalname realname",
    Field.FIRST_NAME: "firstname first fname givenname givennames given forename forenames namefirst namegiven vorname",
    Field.MIDDLE_NAME: "middlename middlenames middle middleinitial mname namemiddle additionalname",
    Field.LAST_NAME: "lastname last lname surname familyname maidenname namelast namefamily nachname apellido",
    Field.SUFFIX: "suffix namesuffix generation generationalsuffix",
    Field.GENDER: "gender sex salutation nameprefix",
    Field.BIRTH_DATE: "birthdate dateofbirth dob birthday born bornon birthdt datebirth geburtsdatum",
    Field.ADDRESS: "address addresses addr addressline addrline street streetaddress streetname fulladdress adresse",
    Field.STREET_NUMBER: "streetnumber streetno housenumber houseno buildingnumber addressnumber",
    Field.UNIT: "apartment apartmentnumber apt suite flat unit unitnumber addressunit extendedaddress",
    Field.POSTCODE: "postcode postalcode postal zip zipcode zippostalcode zippostcode plz",
    Field.CITY: "city cityname town suburb locality",
    Field.COMPANY: " ".join(f"{word} {word}name" for word in _ORGANIZATIONS.split())
    + " schoolname locationname centername centrename vendorname suppliername tradingname companyaccount",
    Field.DOMAIN: "domain domainname website websiteurl webaddress webpage homepage companyurl",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}

# Only these may stand around a field's name. Any other word may make it someone else's (`manager_email`) or
# something else (`ip_address`, `product_name`).
_PREFIXES = vocabulary(
    """customer cust client contact user person member patient lead account billing shipping mailing postal physical
    primary secondary alternate alt other main default current preferred home work office mobile cell personal private
    day daytime evening residential address location employee student subscriber guest caller applicant buyer
    profile properties attributes traits data fields info details your additional associated whatsapp"""
) | vocabulary(_ORGANIZATIONS)
_SUFFIXES = vocabulary("value text raw formatted e164 home work mobile primary secondary personal optional")
_NOT_FIELDS = vocabulary("username homename officename addressname workname mobilename dataname fieldsname accountsite")
_ACCOUNT = re.compile(r"(?:billing)?(?:account|customer|client)+name")
PERSONAL_FIELDS = frozenset({Field.FIRST_NAME, Field.LAST_NAME, Field.BIRTH_DATE})
PERSONS_NAME = (Field.NAME, Field.FIRST_NAME, Field.LAST_NAME)
_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=[0-9]$)")
_DATE_HINT = re.compile(r"(?i)\([dmy/. -]+\)")
LONGEST_NAME = 100

# These refer to another entity, by its name, address or id, and are no evidence of who the record itself describes.
# A `Store` or a `School` is not among them: most who have one on their record are its customers.
_FIRM = "(?:company|account|organi[sz]ation|org|employer|business|firm)"
_WRAPPER = "(?:properties|attributes|traits|fields|profile|data|contact|person|lead|employee|hs)*"
_REFERENCES = {
    Field.WORKS_AT: rf"works(?:at|for)|(?:primary|associated)*{_FIRM}\d?(?:name|ids?|domain(?:name)?|website|url)?"
    "(?:primary)?",
    Field.REPORTS_TO: "(?:report(?:s|ing)to|(?:line|direct|reporting)?(?:manager|supervisor)s?)"
    "(?:employee|contact|work|full|display)?(?:name|e?mail(?:address)?|id|number)?",
    Field.PART_OF: f"partof|subsidiaryof|parent{_FIRM}?(?:name|id|domain|website)?",
}


def recognise(names: Collection[str]) -> dict[str, Field]:
    """The field behind each data key or column header that has a usual name. The others are left out.

    An account may be a person's. Beside a person's name, it is their company.
    """
    found = {name: field for name in names if (field := field_named(name))}
    accounts = [name for name, field in found.items() if field is Field.NAME and names_an_account(name)]
    if accounts and any(field in PERSONS_NAME and name not in accounts for name, field in found.items()):
        found |= dict.fromkeys(accounts, Field.COMPANY)
    return found


def field_named(name: str) -> Field | None:
    return _FIELDS.get(_stem(name)) if len(name) <= LONGEST_NAME else None


@lru_cache(maxsize=4096)
def reference_named(name: str) -> Field | None:
    spelt = squash(name[:LONGEST_NAME].removesuffix("__c"))
    return next((field for field, names in _REFERENCES.items() if re.fullmatch(f"{_WRAPPER}(?:{names})", spelt)), None)


def names_an_account(name: str) -> bool:
    return _ACCOUNT.fullmatch(squash(name)) is not None


def names_a_personal_id(name: str) -> bool:
    """As against a tax id, which a business has too."""
    return _stem(name) in _PERSONAL_IDS.split()


@lru_cache(maxsize=4096)
def _stem(name: str) -> str:
    """The name without the words and numbers that may stand around or within a field's."""
    parts = [
        part for part in words(_JOINTS.sub(" ", _DATE_HINT.sub("", name))) if not (part.isdigit() and len(part) < 3)
    ]
    while len(parts) > 1 and parts[-1] in _SUFFIXES:
        parts.pop()
    rest = "".join(parts)
    while rest not in _FIELDS and rest not in _NOT_FIELDS:
        prefix = max((prefix for prefix in _PREFIXES if rest.startswith(prefix)), key=len, default=None)
        if prefix is None:
            break
        rest = rest.removeprefix(prefix)
    return rest
