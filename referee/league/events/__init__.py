"""Club nights and tournaments. What is in `engine/` is pure; the rest loads and stores."""
