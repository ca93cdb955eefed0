"""`Spectrum` as a `gymnasium.Env`, for Gymnasium's wrappers and the libraries that train on them.

Importing this registers it: gymnasium.make("Spectrum-v0", path="game.tzx").
"""

from typing import Any

import gymnasium
import numpy as np
from spectrum import FRAME_SHAPE, Bytes, Spectrum


class SpectrumEnv(Spectrum, gymnasium.Env[Bytes, np.int64]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 12}  # noqa: RUF012

    def __init__(self, path: str, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(path, **settings)
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.Box(0, 255, FRAME_SHAPE, np.uint8)


gymnasium.register("Spectrum-v0", f"{__name__}:SpectrumEnv")
