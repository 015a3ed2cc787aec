// How many people have a sheet.
<<sheets/_filtered>>
RETURN count(DISTINCT sheet.space)
