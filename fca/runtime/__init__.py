"""What any long job needs: progress, limits, argument checks and saved files."""
