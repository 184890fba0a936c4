"""`fca open`: a server on this computer, and the page in which a table is edited and explored."""
