// Deletes relations.
UNWIND $ids AS id
MATCH (relation:Relation {id: id}) WHERE relation.org = $org
<<relations/_delete>>
