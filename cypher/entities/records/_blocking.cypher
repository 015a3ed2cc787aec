// Binds `id` and `identifier` to each of a batch's lookup keys that few enough entities hold.
UNWIND $blocking AS id
MATCH (identifier:Identifier {id: id})
FILTER COUNT { (identifier)<-[:HAS]-() } <= $max_holders
