"""The notebook's nouns and inputs."""
