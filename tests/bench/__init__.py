"""`make bench`. It prints figures and asserts no speed; docs/performance.md has the method."""
