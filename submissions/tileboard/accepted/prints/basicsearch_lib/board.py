class Board:
    """An early copy, without any methods."""
