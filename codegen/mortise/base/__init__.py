"""What every stage uses: source files, diagnostics and limits."""
