// Notes the outcomes of writes, for their retries.
UNWIND keys($outcomes) AS id
CREATE (:Receipt {id: id, org: $org, outcome: $outcomes[id], at: datetime($now)})
