// Notes that every passage is stemmed in this language, unless another run has moved on to the next.
MATCH (organization:Organization {id: $org, stemming: $language})
REMOVE organization.restemming
