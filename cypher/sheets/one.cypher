// One person's sheet.
LET space = $space
<<sheets/_summed>>
