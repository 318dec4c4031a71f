"""Controls and painting that panels, dialogs and the table screen share."""
