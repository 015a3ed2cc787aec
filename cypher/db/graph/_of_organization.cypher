// Binds `n` to each of the organization's nodes of the kind `$kind`, touching no other organization's.
// An index holds only the nodes that have all of its properties, and is used only if the statement says so.
CALL () {
  <<*/kinds/_all>>
}
