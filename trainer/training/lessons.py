"""Lessons: play a drill on many pitches with a student's policy, and hand him what happened."""

import numpy as np

from touchline.learning.lessons import Steps, Student
from touchline.trainer.drills.drill import Outcome
from touchline.trainer.ground.ground import Ground
from touchline.trainer.ground.scoring import Score, score_of
from touchline.trainer.players.choosing import Chooser


def gather(ground: Ground, chooser: Chooser, cycles: int) -> tuple[Steps, np.ndarray]:
    """Play on for `cycles`. Also returns each step's outcome."""
    shape, learner, everywhere = (cycles, len(ground.all)), ground.drill.learner, ground.all
    seen, next_seen = np.empty((2, *shape, ground.drill.features), np.float32)
    actions, outcomes = np.empty((2, *shape), np.int64)
    rewards = np.empty(shape)
    observations, chosen = ground.observations[:, learner], ground.actions[:, learner]
    for cycle in range(cycles):
        seen[cycle] = observations
        ground.choose(chooser, everywhere)
        ground.step(everywhere)
        actions[cycle], rewards[cycle], outcomes[cycle] = chosen, ground.rewards, ground.outcomes
        next_seen[cycle] = observations
        if len(ended := ground.outcomes.nonzero()[0]):
            ground.restart(ended)
    ended = outcomes != Outcome.PLAYING
    terminal = ended & (outcomes != Outcome.TIMEOUT)
    return Steps(seen, actions, rewards, next_seen, terminal, ended), outcomes


def teach(ground: Ground, student: Student, lessons: range, all_lessons: int, *seed: int) -> Score:
    """Give some of a course's lessons, from fresh pitches. Returns how their episodes went."""
    chooser, counts, reward = Chooser(len(ground.drill.actions)), np.zeros(len(Outcome), int), 0.0
    ground.seed_all(*seed)
    ground.restart(ground.all)
    unfinished = np.zeros(len(ground.all))  # the reward of each pitch's episode so far
    for lesson in lessons:
        chooser.adopt(student.policy(), *student.exploration(lesson / all_lessons))
        steps, outcomes = gather(ground, chooser, student.lesson_steps // len(ground.all))
        student.learn(steps, lesson / all_lessons)
        counts += np.bincount(outcomes.ravel(), minlength=len(Outcome))
        reward += steps.rewards.sum()
        finished = np.logical_or.accumulate(steps.ended[::-1])[::-1]
        unfinished = unfinished * ~finished[0] + steps.rewards.sum(axis=0, where=~finished)
    reward -= unfinished.sum()
    return score_of(ground.drill, counts.tolist(), int(counts.sum()), float(reward))
