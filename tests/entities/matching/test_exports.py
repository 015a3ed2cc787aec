"""Records under the column names of other products' exports."""

import pytest

from kith.entities.matching import Field, read_profile, recognise
from kith.entities.models import EntityKind

OFFICE = {"Account Name": "Hooli", "Phone": "312-555-0177"}
COLUMNS = {
    Field.EMAIL: """E-mail 1 - Value,E-mail 4 - Value,E-mail Address,E-mail 2 Address,E-mail 3 Address,PersonEmail,
        Additional email addresses,Work email,Contact: Email""",
    Field.PHONE: """Phone 1 - Value,Phone 5 - Value,Business Phone 2,Car Phone,Primary Phone,Company Main Phone,
        MobilePhone,Other Phone,Mobile Phone Number,WhatsApp Phone Number""",
    Field.COMPANY: "Organization Name,Organization 1 - Name,Associated Company,Company / Account",
    Field.MIDDLE_NAME: "Additional Name",
    Field.SUFFIX: "Name Suffix",
    Field.GENDER: "Salutation,Name Prefix",
    Field.ADDRESS: "Address 1 - Street,Address 2 - Formatted,Business Street 2,MailingStreet,Street Address 2",
    Field.UNIT: "Address 1 - Extended Address",
    Field.CITY: "Address 1 - City,Home City,BillingCity",
    Field.POSTCODE: "Address 1 - Postal Code,Business Postal Code,Mailing Zip/Postal Code",
    Field.DOMAIN: "Website 1 - Value,Web Page,Website URL,Company Domain Name",
    Field.NATIONAL_ID: "Government ID Number",
    None: """E-mail 1 - Label,Phone 1 - Type,E-mail Display Name,E-mail 2 Type,Assistant's Phone,Asst. Phone,
        Business Fax,Manager's Name,Assistant's Name,Phonetic First Name,Organization Title,Organization 1 - Department,
        Relation 1 - Value,Custom Field 1 - Value,Account Owner,Contact owner,Owner Email,Account Site,Account ID,
        Email Opt Out,Email Domain,Last Activity Date,Organizational ID Number,Office Location,User 1,Group Membership,
        Associated Company IDs,Address 1 - Country,Business Address PO Box,Reports To: Full Name,Parent Account Name""",
}


def read(data):
    return read_profile(data, region="US")


@pytest.mark.parametrize("field", COLUMNS)
def test_columns_are_read_as_what_they_hold(field):
    names = [name.strip() for name in COLUMNS[field].split(",")]
    assert {name: recognise([name]).get(name) for name in names} == dict.fromkeys(names, field)


@pytest.mark.parametrize("account", ["Account Name", "Account: Account Name", "customer_name"])
def test_an_account_beside_a_persons_name_is_their_company(registry, account):
    rows = [
        {"Contact ID": n, account: "Hooli", "Full Name": name, "Email": f"{name[:3]}@hooli.test", "Phone": "3125550177"}
        for n, name in enumerate(["Ann Lee", "Raj Rao", "Eva Roth"])
    ]
    registry.add(*rows)
    people = [(each.kind, each.label, each.canonical()["company"]) for each in registry.entities.values()]
    assert people == [(EntityKind.PERSON, row["Full Name"], "Hooli") for row in rows]
    assert recognise(rows[0])[account] is Field.COMPANY


@pytest.mark.parametrize(
    ("data", "kind", "label"),
    [
        ({"account_name": "Hooli", "billing_email": "billing@hooli.test"}, EntityKind.ORGANIZATION, "Hooli"),
        ({"account_name": "Pied Piper", "email": "rechnung@piedpiper.test"}, EntityKind.ORGANIZATION, "Pied Piper"),
        ({"account_name": "Hooli", "email": "ap@parent.test"}, EntityKind.ORGANIZATION, "Hooli"),
        ({"name": "Hooli", "email": "billing@hooli.test"}, EntityKind.ORGANIZATION, "Hooli"),
        ({"account_name": "Ann Lee", "email": "billing@hooli.test"}, EntityKind.PERSON, "Ann Lee"),
        ({"account_name": "Adaeze Obi", "email": "billing@hooli.test"}, EntityKind.PERSON, "Adaeze Obi"),
        ({"account_name": "Adaeze Obi", "email": "adaeze@obi.test"}, EntityKind.PERSON, "Adaeze Obi"),
        ({"account_name": "Adaeze Obi", "company_name": "Hooli"}, EntityKind.PERSON, "Adaeze Obi"),
        ({"customer_name": "Adaeze"}, EntityKind.PERSON, "Adaeze"),
        ({"account_name": "Ann Lee", "first_name": "Ann"}, EntityKind.PERSON, "Ann Lee"),
    ],
)
def test_an_account_alone_is_an_organization_or_a_person(data, kind, label):
    profile = read(data | {"billing_address": "1 Bay Rd, Palo Alto, CA 94301"})
    assert (profile.kind, profile.label) == (kind, label)


def test_a_colleague_whose_name_is_missing_is_not_named_after_the_account():
    profile = read(OFFICE | {"Email": "raj@hooli.test"})
    assert (profile.kind, profile.label, profile.canonical()["company"]) == (EntityKind.PERSON, None, "Hooli")


@pytest.mark.parametrize(
    "asked", [{"email": "tess@arden.test"}, {"email": "ta@work.test"}, {"email": "t@old.test"}, {"tel": "4155550142"}]
)
def test_each_of_several_values_finds_the_person(registry, asked):
    registry.add(
        {
            "Name": "Tess Arden",
            "E-mail 1 - Value": "tess@arden.test ::: ta@work.test",
            "E-mail 2 Address": "t@old.test",
            "Phone 1 - Value": "(312) 555-0177 ::: (415) 555-0142",
        }
    )
    assert [match.entity_id for match in registry.verdict(asked).matches] == registry.filed
