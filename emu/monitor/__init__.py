"""A debugger in the manner of py65mon and VICE."""
