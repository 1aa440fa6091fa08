"""`make pictures`: the real pages, showing games that are played on the virtual clock."""
