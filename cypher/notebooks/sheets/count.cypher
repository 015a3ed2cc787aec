// How many people have a sheet.
<<notebooks/sheets/_filtered>>
RETURN count(DISTINCT sheet.space)
