// Deletes some of the idempotency records that no retry will come for.
MATCH (receipt:Receipt)
WHERE receipt.at < $before
WITH receipt LIMIT 20000
DELETE receipt
