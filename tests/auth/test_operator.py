import secrets

import pytest

from harness.client import Client, Operator, refusal
from kith.core.errors import SetupError
from kith.settings import load_settings

CREATE = "mutation($name: String!) { createOrganization(name: $name) { id name } }"
ISSUE = "mutation($org: ID!) { createKey(organizationId: $org, input: {}) { secret key { id } } }"
ANY = "{ organizations { totalCount } }"


@pytest.fixture
def operator(hosted, operator_keys):
    return Operator(hosted.http, operator_keys[0])


async def test_the_operator_makes_an_organization_configures_it_and_issues_and_revokes_its_keys(operator, hosted):
    made = await operator(CREATE, name=f"test-{secrets.token_hex(6)}")
    issued = await operator(ISSUE, org=made["id"])
    client = Client(hosted.http, issued["secret"])
    await operator(
        """mutation($org: ID!) {
             configureOrganization(organizationId: $org, settings: {region: "de"}) { id }
             setEntitlement(organizationId: $org, notebooks: false) { id }
           }""",
        org=made["id"],
    )

    own = await client.query("me", "organization { id name region notebooks }")
    assert own["organization"] == made | {"region": "DE", "notebooks": False}
    logged = await client.query("auditLog", "nodes { by subjectId }", filter={"action": "create_key"})
    assert logged["nodes"] == [{"by": "operator", "subjectId": issued["key"]["id"]}]
    assert await operator("query($org: ID!) { keys(organizationId: $org) { id } }", org=made["id"]) == [issued["key"]]
    assert (await refusal(operator(CREATE, name=made["name"]))).code == "CONFLICT"
    assert (await refusal(operator(ISSUE, org=""))).code == "NOT_FOUND"

    revoke = "mutation($org: ID!, $id: ID!) { revokeKey(organizationId: $org, id: $id) { id } }"
    await operator(revoke, org=made["id"], id=issued["key"]["id"])
    assert (await refusal(client.titles())).code == "UNAUTHENTICATED"


async def test_deleting_an_organization_takes_its_name_and_ends_its_keys_and_tokens(operator, hosted, provider):
    admin = await hosted.organization(name := f"test-{secrets.token_hex(6)}")
    callers = [admin, Client(hosted.http, provider.token(name))]
    await admin.memorize("Canary")
    delete = "mutation($org: ID!, $name: String!) { deleteOrganization(organizationId: $org, name: $name) }"

    assert (await refusal(operator(delete, org=admin.org, name="another"))).code == "INVALID"
    assert [await each.titles() for each in callers] == [["Canary"]] * 2
    assert await operator(delete, org=admin.org, name=name) == admin.org

    assert [(await refusal(each.titles())).code for each in callers] == ["UNAUTHENTICATED"] * 2
    assert await hosted.holders_of("canary", admin.org) == set()


@pytest.mark.usefixtures("whole_store")
async def test_organizations_list_by_name_a_page_at_a_time(operator):
    made = [await operator(CREATE, name=f"test-{secrets.token_hex(6)}") for _ in range(2)]
    page = "query($after: String, $first: Int!) { organizations(after: $after, first: $first) { %s } }"
    selection = "totalCount nodes { id name } pageInfo { endCursor hasNextPage }"

    pages = [await operator(page % selection, first=1)]
    while pages[-1]["pageInfo"]["hasNextPage"]:
        pages.append(await operator(page % selection, first=100, after=pages[-1]["pageInfo"]["endCursor"]))

    names = [each["name"] for listed in pages for each in listed["nodes"]]
    assert (names, len(names)) == (sorted(set(names)), pages[0]["totalCount"])
    assert {each["name"] for each in made} <= set(names)
    assert await operator("query($n: String) { organization(name: $n) { id name } }", n=made[0]["name"]) == made[0]


async def test_the_operator_key_and_organizations_keys_do_not_open_each_others_doors(
    hosted, gateway, provider, operator, operator_keys
):
    admin = await hosted.organization(name := f"test-{secrets.token_hex(6)}")

    for wrong in (admin.secret, provider.token(name), "x", ",".join(operator_keys)):
        assert (await refusal(Operator(hosted.http, wrong)(ANY))).status == 401
    assert (await refusal(Operator(gateway.http, operator.secret)(ANY))).status == 401
    assert (await gateway.http.post("/operator", json={"query": ANY})).status_code == 401
    for path in ("/graphql", "/mcp", "/v1/memory"):
        assert (await hosted.http.post(path, json={}, headers=operator.headers)).status_code == 401
    for document in ("{ entries { totalCount } }", "subscription { changes { id } }"):
        assert (await refusal(operator(document))).code == "INVALID"
    assert await Operator(hosted.http, operator_keys[1])(ANY)


def test_a_short_operator_key_stops_the_start():
    with pytest.raises(SetupError, match=r"KITH_OPERATOR_KEY.*at least 32"):
        load_settings(operator_key="hunter2")
