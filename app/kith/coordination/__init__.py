"""How agents work together: intents, experts, knowledge sync and the briefing."""
