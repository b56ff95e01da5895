"""A Call to Arms' own campaign. Its figures have one fan source, saladiin/ACTA."""
