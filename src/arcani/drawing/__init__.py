"""Maps as SVG, for the browser and for paper. They use no style sheet and no script."""
