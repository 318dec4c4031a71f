"""Charts, drawn with pyqtgraph once `loading` has brought it in."""
