"""The dockable parts of the GM's window. They never import each other."""
