// Whether `p` is in one of the scope's spaces or, if it has none, in its collection.
p.space = $space // if $space
p.space IN $spaces // unless $space // unless $collected
p.source_type IN $source_type // unless $space // if $collected
