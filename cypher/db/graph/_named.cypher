// Binds `named` to the node that `it` gives the label, organization and key of. It leaves no row if there is none.
CALL (it) {
  <<*/kinds/_named>>
}
FILTER named.org = it.org
