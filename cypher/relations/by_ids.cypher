// The readable ones among these relations.
UNWIND $ids AS id
MATCH (relation:Relation {id: id}) WHERE <<relations/_readable of relation>>
RETURN <<relations/_shape of relation>>
