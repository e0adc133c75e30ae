"""Finding declarations and their uses: show, defs, refs and map."""
