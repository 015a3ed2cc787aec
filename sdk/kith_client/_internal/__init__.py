"""The machinery behind the public modules. Nothing here is for users to import."""
