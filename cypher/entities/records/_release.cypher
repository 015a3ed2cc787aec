// Drops the edge `held`, and `identifier` with it if nobody else holds that.
DELETE held
WITH DISTINCT identifier WHERE NOT (identifier)<-[:HAS]-()
DELETE identifier
