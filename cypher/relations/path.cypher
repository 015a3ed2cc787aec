// The relations along a shortest path between two entities, whichever way each points.
MATCH (start:Entity {id: $start}), (goal:Entity {id: $goal})
MATCH ANY SHORTEST (start)(()-[:SUBJECT_OF|OBJECT]-(step)-[:SUBJECT_OF|OBJECT]-() WHERE <<relations/_wanted of step>>){1,6}(goal)
RETURN [relation IN step | <<relations/_shape of relation>>]
