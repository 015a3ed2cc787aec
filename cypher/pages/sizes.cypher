// The first keys of a folder, each with its page's size.
<<pages/_in_order>>
WITH page.key AS key, page.bytes AS bytes WHERE key IS NOT NULL AND bytes IS NOT NULL
RETURN [key, bytes]
