"""The page as static files, with this same library running in the visitor's browser.

`answering` is what runs there. The other modules write the folder.
"""
