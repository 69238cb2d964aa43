"""Improves a network by generations of self-play and training on one GPU."""

import argparse
import itertools
import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NotRequired, TypedDict

from arena import Arena, ReplayBuffer
from device import Kernels
from network import Network
from nvcc import compile_kernels
from trainer import TargetWeights, Trainer

# The newest positions, which are not trained on.
VALIDATION_SIZE = 1_000_000


class FinalRun(TypedDict):
    name: str
    start_from: str
    width: int
    window: float
    seconds: float
    learning_rate: float
    target_weights: NotRequired[TargetWeights]


class Plan(TypedDict):
    """README.md explains the fields."""

    seed: int
    first_scale: float
    width: int
    blocks_per_sm: list[int]
    buffer_size: int
    first_seconds: float
    generation_seconds: float
    total_seconds: float
    generations_per_match: int
    nodes: list[tuple[float, int]]
    window: float
    min_window: int
    samples_per_position: float
    learning_rate: float
    target_weights: TargetWeights
    final_runs: list[FinalRun]


def read_plan(path: Path) -> Plan:
    plan: Plan = json.loads(path.read_bytes())
    # A missing field would otherwise end the run only when it is needed, and lose the games.
    missing = Plan.__required_keys__ - plan.keys()
    missing = missing.union(*(FinalRun.__required_keys__ - run.keys() for run in plan.get("final_runs", [])))
    if missing:
        raise ValueError(f"{path} lacks {', '.join(sorted(missing))}")
    return plan


def fastest_arena(network: Network, plan: Plan, buffer: ReplayBuffer) -> Arena:
    """More blocks on a multiprocessor hide more latency, but leave each fewer registers. So each count is timed."""
    width, choices = plan["width"], plan["blocks_per_sm"]
    with ThreadPoolExecutor() as compilers:
        cubins = list(compilers.map(lambda blocks: compile_kernels("selfplay.cu", width, blocks), choices))
    arenas = [Arena(Kernels(cubin), width, blocks) for cubin, blocks in zip(cubins, choices, strict=True)]
    return max(arenas, key=lambda arena: arena.selfplay(network, 400, 1, buffer, 1 << 20 | arena.warps))


def rescale(network: Network, trainer: Trainer, reference: Trainer, plan: Plan) -> Network:
    """Training calibrates the logits, but the search's margins expect the first network's evaluation scale."""
    count = trainer.buffer.count
    newest = count - VALIDATION_SIZE, count, plan["target_weights"], 8
    (reference_size, reference_loss), (size, loss) = reference.validate(*newest), trainer.validate(*newest)
    trainer.scale = reference.scale * reference_size / size
    logging.info(f"loss {loss:.6f}, the first network's {reference_loss:.6f}; scale {trainer.scale:.0f}")
    return network._replace(scale=trainer.scale)


def run_finals(
    first: Network, latest: Network, arena: Arena, kernels: Kernels, buffer: ReplayBuffer, plan: Plan, out: Path
) -> None:
    networks, end = {"first": first, "latest": latest}, buffer.count - VALIDATION_SIZE
    for run in plan["final_runs"]:
        name, target_weights = run["name"], run.get("target_weights", plan["target_weights"])
        trainer = Trainer(kernels, networks[run["start_from"]].widened(run["width"]), buffer)
        start = int(end * (1 - run["window"]))
        networks[name] = trainer.anneal(start, end, target_weights, run["seconds"], run["learning_rate"])
        (out / f"{name}.nnue").write_bytes(networks[name].to_bytes())
        training_loss, validation_loss = (
            trainer.validate(last - VALIDATION_SIZE, last, plan["target_weights"])[1] for last in (end, buffer.count)
        )
        logging.info(f"{name}: validation loss {validation_loss:.6f}, training loss {training_loss:.6f}")
        logging.info(f"{name}: {arena.match(networks[name], first)} against the first network")


def bootstrap(first: Network, plan_file: Path, out: Path) -> None:
    started, plan = time.time(), read_plan(plan_file)
    first = first.with_scale(plan["first_scale"])
    out.mkdir(parents=True, exist_ok=True)
    buffer, kernels = ReplayBuffer(plan["buffer_size"]), Kernels(compile_kernels("train.cu"))
    arena = fastest_arena(first, plan, buffer)
    arena.selfplay(first, plan["nodes"][0][1], plan["first_seconds"], buffer, plan["seed"])
    trainer, reference = Trainer(kernels, first.widened(plan["width"]), buffer), Trainer(kernels, first, buffer)
    new_positions = buffer.count

    for generation in itertools.count(1):
        elapsed = time.time() - started
        try:
            plan = read_plan(plan_file)
        except (OSError, ValueError) as error:
            logging.warning(f"keeping the previous plan: {error}")
        window = max(int(buffer.count * plan["window"]), min(buffer.count, plan["min_window"]))
        start, end = buffer.count - window, buffer.count - VALIDATION_SIZE
        samples = plan["samples_per_position"] * new_positions
        network = trainer.train(start, end, plan["target_weights"], samples, plan["learning_rate"])
        network = rescale(network, trainer, reference, plan)
        (out / "latest.nnue").write_bytes(network.to_bytes())
        if generation % plan["generations_per_match"] == 1:
            logging.info(f"generation {generation}: {arena.match(network, first)} against the first network")
        nodes = [nodes for since, nodes in plan["nodes"] if since <= elapsed][-1]
        new_positions = arena.selfplay(network, nodes, plan["generation_seconds"], buffer, plan["seed"] + generation)
        if time.time() - started > plan["total_seconds"]:
            break
    run_finals(first, network, arena, kernels, buffer, plan, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="the network to start from")
    parser.add_argument("plan", type=Path, help="a file like plan.json, which is read again for each generation")
    parser.add_argument("out", type=Path, help="the folder for the trained networks")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    bootstrap(Network.read(arguments.network), arguments.plan, arguments.out)


if __name__ == "__main__":
    main()
