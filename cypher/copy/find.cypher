// An organization's nodes of one kind.
<<copy/_of_organization>>
RETURN <<copy/_found>>
