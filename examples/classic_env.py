"""The classic game for Gymnasium: thousands of tables in one batch, and one table alone.

Usage: python classic_env.py    # plays 4,096 tables, following the ball
"""

from typing import Any

import carom
import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

Array = NDArray[Any]

BALL, LEAST_BUMP = 0, 0.5
WIDTH, HEIGHT, TOP_SPEED, HALF_PADDLE = 600, 800, 30, 50
BUMPER_POINTS, PADDLE_POINTS, LOSS_POINTS = 50, 10, -100

# The ball's place and velocity, and the paddle's place. The actions are left, stay and right.
OBSERVATIONS = gym.spaces.Box(-1, 1, (5,), np.float32)
ACTIONS = 3


class ClassicVectorEnv(VectorEnv):  # type: ignore[misc]
    """An episode is one ball. A table whose episode has ended starts again at the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, max_episode_steps: int = 3600) -> None:
        self.num_envs, self.max_episode_steps = num_envs, max_episode_steps
        self.single_observation_space = OBSERVATIONS
        self.single_action_space = gym.spaces.Discrete(ACTIONS)
        self.observation_space = batch_space(OBSERVATIONS, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        world = carom.World("classic")
        self.paddle = world.number("fixture", "paddle")
        self.batch = carom.Batch(
            world,
            num_envs,
            observe=["at", "v", "fixture_offset", "steps", "lost"],
            fixtures=["paddle"],
            events=["hit"],
        )
        self.seen = self.batch.observe()
        self.ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.ended = np.zeros(self.num_envs, bool)
        self.serve(~self.ended)
        return self.observations(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        # The velocities go back in, since the paddle's own rule may have changed some.
        v = np.nan_to_num(self.seen.v[:, BALL])
        self.seen = self.batch.step(np.asarray(actions) - 1, ids=BALL, v=v)
        rewards = np.where(self.ended, 0.0, self.play_hits() + LOSS_POINTS * self.seen.lost)
        self.serve(self.ended)
        terminated, truncated = self.seen.lost > 0, self.seen.steps >= self.max_episode_steps
        self.ended = terminated | truncated
        return self.observations(), rewards, terminated, truncated, {}

    def serve(self, mask: Array) -> None:
        if mask.any():
            v = np.zeros((self.num_envs, 2))
            v[mask, 0] = self.np_random.uniform(-3, 3, mask.sum())
            self.batch.reset(mask, out=self.seen, ids=BALL, v=v)

    def play_hits(self) -> Array:
        """Returns the points. The further from the paddle's middle, the wider a ball leaves."""
        hits = self.seen.events
        on_paddle = hits["fixture"] == self.paddle
        bumps = hits[(hits["fixture"] >= 0) & ~on_paddle & (hits["speed"] >= LEAST_BUMP)]
        plays = hits[on_paddle & (hits["normal"][:, 1] < 0)]
        tables = plays["world"]
        middle = WIDTH / 2 + self.seen.fixture_offset[tables, 0, 0]
        self.seen.v[tables, BALL, 0] = 6 * (plays["at"][:, 0] - middle) / HALF_PADDLE
        self.seen.v[tables, BALL, 1] = -np.maximum(1.05 * plays["speed"], 5)
        points = BUMPER_POINTS * np.bincount(bumps["world"], minlength=self.num_envs)
        points[tables] += PADDLE_POINTS
        return points

    def observations(self) -> Array:
        at, v = self.seen.at[:, BALL], self.seen.v[:, BALL]
        paddle = self.seen.fixture_offset[:, 0, :1]
        scaled = np.hstack([2 * at / (WIDTH, HEIGHT) - 1, v / TOP_SPEED, 2 * paddle / WIDTH])
        result: Array = np.nan_to_num(scaled).clip(-1, 1).astype(np.float32)
        return result


class ClassicEnv(gym.Env):  # type: ignore[misc]
    def __init__(self) -> None:
        self.tables = ClassicVectorEnv(1)
        self.observation_space, self.action_space = OBSERVATIONS, gym.spaces.Discrete(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self.tables.np_random = self.np_random
        return self.tables.reset()[0][0], {}

    def step(self, action: int) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        seen, rewards, terminated, truncated, _ = self.tables.step(np.array([action]))
        return seen[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}


gym.register("CaromClassic-v0", entry_point=ClassicEnv, vector_entry_point=ClassicVectorEnv)


def follow_the_ball(observations: Array) -> Array:
    actions: Array = 1 + np.sign(observations[:, 0] - observations[:, 4]).astype(int)
    return actions


if __name__ == "__main__":
    tables = gym.make_vec("CaromClassic-v0", num_envs=4096)
    observations, _ = tables.reset(seed=1)
    points = np.zeros(tables.num_envs)
    for _ in range(600):
        observations, rewards, *_ = tables.step(follow_the_ball(observations))
        points += rewards
    print(f"In ten seconds of play, a table scores {points.mean():.0f} points on average.")
