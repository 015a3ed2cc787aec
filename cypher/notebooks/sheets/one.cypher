// One person's sheet.
LET space = $space
<<notebooks/sheets/_summed>>
