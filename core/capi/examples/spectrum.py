"""A Spectrum game for an agent to play, with Gymnasium's calls. It needs only NumPy.

    env = Spectrum("game.tzx", score=lambda it: it.peek(35136), model="48k")
    frame, info = env.reset(seed=1)
    frame, reward, terminated, truncated, info = env.step(env.actions.index("P+M"))
    other = env.clone()

The library is ZEDEX_LIBRARY, or else libzedex_c.so where the system looks. ctypes lets go of the
interpreter's lock during a call, so games on several threads run at the same time.

Run as a program, it plays the file that it is given at random.
"""

import copy
import ctypes
import itertools
import os
import sys
import weakref
from collections.abc import Callable, Sequence
from ctypes import c_bool, c_char_p, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Info = dict[str, Any]

FRAME_SHAPE = (192, 256, 3)
BORDER_NONE, PIXELS_RGB24 = 1, 2

LIBRARY_NAMES = {"win32": "zedex_c.dll", "darwin": "libzedex_c.dylib"}

usual_name = LIBRARY_NAMES.get(sys.platform, "libzedex_c.so")
library = ctypes.CDLL(os.environ.get("ZEDEX_LIBRARY", usual_name))
library.zedex_last_error.restype = c_char_p


class ZedexError(Exception):
    """A call of the library has failed."""


def declare(name: str, result: type | None, *parameters: type) -> Callable[..., Any]:
    """A call of zedex.h. One that returns false or NULL raises the library's error."""

    def check(value: Any, *_: object) -> Any:
        if not value:
            raise ZedexError(library.zedex_last_error().decode())
        return value

    call = library[name]
    call.restype, call.argtypes = result, parameters
    if result in (c_bool, c_void_p):
        call.errcheck = check
    return call


zedex_setup_new = declare("zedex_setup_new", c_void_p)
zedex_setup_option = declare("zedex_setup_option", c_bool, c_void_p, c_char_p, c_char_p)
zedex_setup_free = declare("zedex_setup_free", None, c_void_p)
zedex_open_path = declare("zedex_open_path", c_void_p, c_char_p, c_void_p)
zedex_clone = declare("zedex_clone", c_void_p, c_void_p)
zedex_free = declare("zedex_free", None, c_void_p)
zedex_skip_to_play = declare("zedex_skip_to_play", c_bool, c_void_p)
zedex_controls = declare("zedex_controls", c_bool, c_void_p, c_char_p, c_size_t)
zedex_set_output = declare("zedex_set_output", c_bool, c_void_p, c_bool, c_bool)
zedex_set_keys = declare("zedex_set_keys", c_bool, c_void_p, c_char_p)
zedex_run_frame = declare("zedex_run_frame", None, c_void_p)
zedex_draw = declare("zedex_draw", c_bool, c_void_p, c_uint32, c_uint32, c_void_p, c_size_t)
zedex_read = declare("zedex_read", c_bool, c_void_p, c_uint16, c_void_p, c_size_t)
zedex_peek = declare("zedex_peek", c_uint8, c_void_p, c_uint16)
zedex_poke = declare("zedex_poke", None, c_void_p, c_uint16, c_uint8)


class Machine:
    """Owns a `Zedex *`, and stands for it in a call. A deep copy is a clone."""

    def __init__(self, pointer: int) -> None:
        self.pointer = pointer
        self.free = weakref.finalize(self, zedex_free, pointer)

    @classmethod
    def open(cls, path: str | os.PathLike[str], **options: str | int) -> Self:
        setup = zedex_setup_new()
        try:
            for name, value in options.items():
                zedex_setup_option(setup, name.encode(), str(value).encode())
            return cls(zedex_open_path(os.fsencode(path), setup))
        finally:
            zedex_setup_free(setup)

    @property
    def _as_parameter_(self) -> c_void_p:
        return c_void_p(self.pointer if self.free.alive else None)

    def __deepcopy__(self, _: object) -> Self:
        return type(self)(zedex_clone(self))

    def __reduce__(self) -> str:
        raise TypeError("a machine cannot be pickled; open one in each process")

    def run(self, frames: int, keys: str = "") -> None:
        zedex_set_keys(self, keys.encode())
        for _ in range(frames):
            zedex_run_frame(self)

    def frame(self) -> Bytes:
        pixels = np.empty(FRAME_SHAPE, np.uint8)
        zedex_draw(self, BORDER_NONE, PIXELS_RGB24, pixels.ctypes.data, pixels.nbytes)
        return pixels

    def memory(self) -> Bytes:
        """A copy of the 64K that the CPU sees."""
        memory = np.empty(0x10000, np.uint8)
        zedex_read(self, 0, memory.ctypes.data, memory.nbytes)
        return memory

    def peek(self, address: int) -> int:
        return int(zedex_peek(self, address))

    def poke(self, address: int, value: int) -> None:
        zedex_poke(self, address, value)

    def found_actions(self) -> list[str]:
        """Each way in which the controls that were found can be held, starting with none."""
        text = ctypes.create_string_buffer(64)
        zedex_controls(self, text, len(text))
        left, right, up, down, fire = text.value.decode().split()
        held = itertools.product(["-", left, right], ["-", up, down], ["-", fire])
        return list(dict.fromkeys("+".join(key for key in it if key != "-") for it in held))


class Spectrum:
    """A game. An observation is its paper, as 192 x 256 x 3 bytes of red, green and blue.

    actions: the keys for each action, such as ["", "O", "P", "O+M"]. By default, those found.
    score: reads the score from memory. The reward is its change.
    is_over: reads from memory whether the episode has terminated.
    skip_menus: whether episodes start in play. If not, they start where the file does.
    frame_skip: the frames in a step.
    max_noops: an episode starts after up to this many idle frames, which the seed chooses.
    max_steps: where an episode is truncated.
    options: the machine's, such as model="128k".
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        actions: Sequence[str] | None = None,
        score: Callable[[Machine], float] = lambda _: 0,
        is_over: Callable[[Machine], bool] = lambda _: False,
        skip_menus: bool = True,
        frame_skip: int = 4,
        max_noops: int = 30,
        max_steps: int = 27_000,
        **options: str | int,
    ) -> None:
        self.start = Machine.open(path, **options)
        zedex_set_output(self.start, True, False)
        if skip_menus:
            zedex_skip_to_play(self.start)
        self.actions = self.start.found_actions() if actions is None else list(actions)
        self.score, self.is_over = score, is_over
        self.frame_skip, self.max_noops, self.max_steps = frame_skip, max_noops, max_steps
        self.np_random = np.random.default_rng()
        self.machine, self.steps = copy.deepcopy(self.start), 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        if seed is not None:
            self.np_random = np.random.default_rng(seed)
        self.machine, self.steps = copy.deepcopy(self.start), 0
        # It takes one frame to make a picture.
        self.machine.run(1 + int(self.np_random.integers(self.max_noops + 1)))
        return self.machine.frame(), {"score": self.score(self.machine)}

    def step(self, action: SupportsIndex) -> tuple[Bytes, float, bool, bool, Info]:
        before = self.score(self.machine)
        self.machine.run(self.frame_skip, self.actions[action])
        self.steps += 1
        score, terminated = self.score(self.machine), bool(self.is_over(self.machine))
        reward, truncated = float(score) - float(before), self.steps >= self.max_steps
        return self.machine.frame(), reward, terminated, truncated, {"score": score}

    def clone(self) -> Self:
        """A game that goes on from here exactly as this would, as for a search of a tree."""
        other = copy.copy(self)
        other.machine, other.np_random = copy.deepcopy((self.machine, self.np_random))
        return other

    def render(self) -> Any:
        return self.machine.frame()

    def close(self) -> None:
        self.machine.free()


if __name__ == "__main__":
    env = Spectrum(sys.argv[1] if len(sys.argv) > 1 else "builtin:valves")
    env.reset(seed=0)
    choices = env.np_random.integers(len(env.actions), size=500)
    frames = {env.step(action)[0].tobytes() for action in choices}
    print(f"The actions are {env.actions}. {len(choices)} steps gave {len(frames)} pictures.")
