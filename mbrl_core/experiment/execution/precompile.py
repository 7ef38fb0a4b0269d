"""The first compilation, on two cores. Numba compiles one function at a time in each process."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from queue import SimpleQueue
from threading import Thread

from mbrl_core.agents.methods import Method
from mbrl_core.experiment.execution.child import Child
from mbrl_core.experiment.execution.workers import cores
from mbrl_core.jit import cache, is_compiled
from mbrl_core.run.warm_up import Piece, miniature, warm_up_piece
from mbrl_core.world import World


def precompile(
    methods: Sequence[Method],
    world: World | None = None,
    on_ready: Callable[[Piece], object] = lambda piece: None,
) -> None:
    """As `warm_up`, but two children fill the disk cache, and leave this interpreter free.

    Evaluating comes first, and then the methods in their order.
    """
    small, missing = miniature(world), []
    is_first_launch = cache.is_empty()  # Then children need not wait while numba is imported here.
    for piece in [None, *{method.key: method for method in methods}.values()]:
        if not is_first_launch and _loads(piece, small):
            on_ready(piece)
        else:
            missing.append(piece)
    with closing(_on_disk(missing, small)) as pieces:
        for piece in pieces:
            warm_up_piece(piece, small)
            on_ready(piece)


def _loads(piece: Piece, small: World) -> bool:
    return is_compiled(lambda: warm_up_piece(piece, small))


def _on_disk(pieces: list[Piece], world: World) -> Generator[Piece, None, None]:
    """Each piece as soon as a child has compiled it. With one core that is left to the caller."""
    if cores() < 2:
        yield from pieces
        return
    # A method with other parameters is mostly the same code, which should not be compiled twice.
    names = [piece and piece.name for piece in pieces]
    order = sorted(range(len(pieces)), key=lambda index: names[index] in names[:index])
    waiting, done = deque(pieces[index] for index in order), SimpleQueue[Piece]()
    children = [Child() for _ in pieces[:2]]

    def keep_busy(child: Child) -> None:
        with suppress(IndexError):
            while True:
                piece = waiting.popleft()
                with suppress(Exception):  # It was killed, or the caller will meet the same fault.
                    child.call(_compile, (piece, world))
                done.put(piece)

    try:
        for child in children:
            Thread(target=keep_busy, args=[child], daemon=True).start()  # A pool delays quitting.
        _loads(None, world)  # This loads the compiler here, while they work.
        yield from (done.get() for _ in pieces)
    finally:
        for child in children:
            child.kill()


def _compile(order: tuple[Piece, World], on_steps: object) -> None:
    warm_up_piece(*order)
