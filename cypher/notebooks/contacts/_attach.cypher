// Binds `contact` to the contact of `it`, made if need be. It leaves no row if there is none.
FILTER it.contact_id IS NOT NULL
MERGE (contact:Contact {id: it.contact_id}) ON CREATE SET contact.org = $org, contact.key = it.contact_key
