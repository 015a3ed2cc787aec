// Drops a retired generation's index.
DROP INDEX meaning IF EXISTS
