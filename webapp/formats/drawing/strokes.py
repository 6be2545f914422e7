"""What is drawn for each mark of the board. Shape tells the states apart, as well as colour."""

from webapp.formats.drawing.shapes import Run, Segment, dots, joins
from webapp.replay import board


def strokes(run: Run, mark: int) -> list[tuple[str, Run | list[Segment]]]:
    """For cells side by side with the same mark: each stroke's name, and its cells or lines."""
    back = joins(run, board.SIDES[mark & board.SIDE])
    match mark & board.STATE:
        case board.ON_PATH:
            return [("trail", back)]
        case board.FINAL:
            return [("final", back)]
        case board.GAVE_UP:
            return [("gave-up", run) if mark & board.MARKED else ("unmarked", dots(run))]
        case board.TAKEN:
            return [("branch", back), ("taken", dots(run))]
    return [("queued", run), ("branch", back)]
