"""The controller, the open document, background work, the lock and the user's folders."""
