// The outcomes of the writes that were already made.
UNWIND $ids AS id
MATCH (receipt:Receipt {id: id, org: $org})
RETURN [id, receipt.outcome]
