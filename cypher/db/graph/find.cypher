// An organization's nodes of one kind.
<<db/graph/_of_organization>>
RETURN <<db/graph/_found>>
