"""Opening, saving, importing and exporting, as the GM meets them."""
