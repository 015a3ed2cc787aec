// A drawing of how two entities are related today, by a shortest path of up to six relations.
WITH
  'demo' AS organization, // the organization's name
  'Samuel Brandt' AS one, // the whole name of each, in any case, or its entity id
  'Cascade Wheelworks Inc.' AS other
MATCH (org:Organization {name: organization})
MATCH (start:Entity {org: org.id}) WHERE toLower(start.label) = toLower(one) OR start.id = one
MATCH (goal:Entity {org: org.id}) WHERE toLower(goal.label) = toLower(other) OR goal.id = other
MATCH path = ANY SHORTEST (start)(()-[:SUBJECT_OF|OBJECT]-(relation)-[:SUBJECT_OF|OBJECT]-()
  WHERE relation.valid_from <= datetime() AND coalesce(relation.valid_until > datetime(), true)){1,6}(goal)
RETURN path LIMIT 10
