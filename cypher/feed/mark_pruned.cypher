// Notes that the feed is about to lose its changes up to this commit.
<<db/writes/_locked>>
FILTER coalesce(organization.pruned, 0) < $seq
SET organization.pruned = $seq
