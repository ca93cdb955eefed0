"""The Python example, on the demo. SCORE is where that counts the presses of fire."""

import os
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import spectrum_gym
from gymnasium.utils.env_checker import check_env
from spectrum import Spectrum, ZedexError

SCORE = int(os.environ["SCORE"])


def play(env, actions):
    return [env.step(action)[0].tobytes() for action in actions]


class Demo(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.game = Spectrum(
            "builtin:demo",
            score=lambda it: it.peek(SCORE),
            is_over=lambda it: it.peek(SCORE) == 77,
            max_steps=40,
            model="48k",
        )

    def setUp(self):
        self.env = self.game.clone()
        self.frame, self.info = self.env.reset(seed=1)

    def test_a_frame_is_an_array_of_colours(self):
        self.assertEqual((self.frame.shape, self.frame.dtype), ((192, 256, 3), np.uint8))
        self.assertGreater(len(np.unique(self.frame.reshape(-1, 3), axis=0)), 3)

    def test_an_action_that_was_found_earns_a_reward(self):
        self.assertEqual((self.env.actions[0], len(self.env.actions)), ("", 18))
        fire = self.env.actions.index("FIRE")
        rewards = [self.env.step(action)[1] for action in [0, fire, 0, 0, fire, 0]]
        self.assertEqual(sum(rewards), 2)
        self.assertEqual(self.env.machine.memory()[SCORE], self.info["score"] + 2)

    def test_an_episode_is_truncated_or_terminates(self):
        ends = [self.env.step(0)[2:4] for _ in range(40)]
        self.assertEqual(ends, [(False, False)] * 39 + [(False, True)])
        self.env.reset()
        self.env.machine.poke(SCORE, 77)
        self.assertEqual(self.env.step(0)[2:4], (True, False))

    def test_the_seed_decides_the_start(self):
        play(self.env, range(10))
        self.assertTrue(np.array_equal(self.env.reset(seed=1)[0], self.frame))
        self.assertFalse(np.array_equal(self.env.reset(seed=2)[0], self.frame))

    def test_clones_go_their_own_ways_on_any_thread(self):
        clones = [self.env.clone() for _ in range(3)]
        with ThreadPoolExecutor() as pool:
            same, other, idle = pool.map(play, clones, [range(18), range(17, -1, -1), [0] * 18])
        self.assertTrue(play(self.env, range(18)) == same != other != idle)

    def test_mistakes_raise_errors(self):
        self.assertRaisesRegex(ZedexError, "none.tap", Spectrum, "none.tap")
        self.assertRaisesRegex(ZedexError, "no option", Spectrum, "builtin:demo", colour=True)
        self.assertRaises(TypeError, pickle.dumps, self.env.machine)
        self.env.close()
        self.assertRaises(ZedexError, self.env.step, 0)

    def test_gymnasium_finds_no_fault(self):
        settings = {"actions": ["", "O", "P"], "skip_menus": False, "issue2": True}
        env = gymnasium.make("Spectrum-v0", path="builtin:demo", **settings)
        self.assertIsInstance(env.unwrapped, spectrum_gym.SpectrumEnv)
        check_env(env.unwrapped)


unittest.main()
