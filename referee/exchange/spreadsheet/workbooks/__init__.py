"""Reading and writing workbooks, in a child process."""
