"""The settings of self-play that depend on the kind of network. They were found by experiment."""

from dataclasses import dataclass

# A tilt is the inverse temperature of the policy target: see `improved_policy` in labels.py.
SHARP_TILT = 30  # teaches even a small lead, which is all that the best move often has
GENTLE_TILT = 12  # lets a network spend its few weights on the mistakes that matter


@dataclass(frozen=True)
class Tuning:
    """The first four are defaults for the arguments of `SelfPlay` that have the same names."""

    simulations: int  # in the search for each move
    window: int  # the most rounds that the replay buffer keeps
    replays: int  # examples to train on, for each new position
    c: float  # PUCT's exploration constant
    tilt: float
    value_weight: float  # how much the value loss counts, where the policy loss counts 1
    learning_rate: float
    weight_decay: float


# A dense network's steps are cheap, so it takes many. It would spend them on the policy, whose
# gradient is far larger. But every label is made of values, so those get a high weight.
DENSE = Tuning(
    simulations=12,
    window=40,
    replays=40,
    c=2.0,
    tilt=SHARP_TILT,
    value_weight=20,
    learning_rate=0.004,
    weight_decay=0.1,
)

# For a network that shares its weights all over a board, as in sharing.py.
SHARED = Tuning(
    simulations=8,
    window=100,
    replays=10,
    c=1.25,
    tilt=GENTLE_TILT,
    value_weight=4,
    learning_rate=0.01,
    weight_decay=0.05,
)

# For the network in gomoku/, which has so few weights that it needs no decay.
GOMOKU = Tuning(
    simulations=64,
    window=8,
    replays=16,
    c=1.25,
    tilt=SHARP_TILT,
    value_weight=4,
    learning_rate=0.003,
    weight_decay=0.0,
)
