"""Stating and reading relations through the API."""

RELATION = "id type role origin confirmed validFrom validUntil statedBy subject { id } object { id }"


async def relate(kith, subject, type, other, /, select="id", **more):
    """Each end is an entity's id, or a `RelationEnd`."""
    subject, other = ({"entityId": end} if isinstance(end, str) else end for end in (subject, other))
    made = await kith.mutate("relate", select, input={"subject": subject, "type": type, "object": other, **more})
    return made["id"] if select == "id" else made


async def relations(kith, entity, arguments="", select=RELATION):
    found = await kith.query("entity", f"relations(first: 100 {arguments}) {{ nodes {{ {select} }} }}", id=entity)
    return found["relations"]["nodes"]


async def triples(kith, entity, arguments=""):
    return {(r["subject"]["id"], r["type"], r["object"]["id"]) for r in await relations(kith, entity, arguments)}


async def people(kith, *names):
    """Each with an address of their own, at no company."""
    emails = (f"{name.replace(' ', '.').lower()}@gmail.com" for name in names)
    return [await kith.resolve("hr", email, name=name, email=email) for name, email in zip(names, emails, strict=True)]


async def company(kith, name, **data):
    record = {"sourceName": "accounts", "externalId": name, "kind": "ORGANIZATION", "data": {"name": name, **data}}
    return (await kith.mutate("resolve", "entity { id }", input=record))["entity"]["id"]
