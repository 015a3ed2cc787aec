// Every index, constraints' own included, and whether it can be used.
SHOW INDEXES YIELD name, type, state, populationPercent
RETURN {name: name, type: type, state: state, percent: populationPercent}
