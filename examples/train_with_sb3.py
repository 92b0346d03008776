"""Learn the `lane` drill with Stable-Baselines3, which knows nothing of Touchline.

pip install '.[rl]' stable-baselines3
python examples/train_with_sb3.py
"""

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

LANE = "touchline.trainer.envs:touchline/Lane-v0"
STEPS, EPISODES = 20_000, 200


def make_env() -> gymnasium.Env:
    return gymnasium.make(LANE, actions="skills")


def success_rate(model: PPO) -> float:
    env, successes = make_env(), 0
    for episode in range(EPISODES):
        seen, info = env.reset(seed=1000 + episode)
        while "outcome" not in info:
            seen, _reward, _terminated, _truncated, info = env.step(model.predict(seen)[0])
        successes += info["outcome"] == "success"
    return successes / EPISODES


def main() -> tuple[float, float]:
    torch.set_num_threads(1)  # the network is too small to share out
    envs = VecNormalize(make_vec_env(make_env, n_envs=8, seed=0), norm_obs=False)
    model = PPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=3e-3, gamma=0.9, seed=0
    )
    before = success_rate(model)
    after = success_rate(model.learn(STEPS))
    print(f"Success in {before:.0%} of the episodes before training, and {after:.0%} after")
    return before, after


if __name__ == "__main__":
    main()
