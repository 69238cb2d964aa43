"""Compiles the kernels."""

import subprocess
import tempfile
from pathlib import Path


def compile_kernels(source: str, width: int = 256, blocks_per_sm: int = 8, architecture: str = "native") -> bytes:
    """The cubin of a file in this folder. Only selfplay.cu depends on `width` and `blocks_per_sm`."""
    flags = ["-cubin", f"-arch={architecture}", "-std=c++17", "--use_fast_math"]
    flags += [f"-DWIDTH={width}", f"-DBLOCKS_PER_SM={blocks_per_sm}"]
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder, "cubin")
        subprocess.run(["nvcc", *flags, "-o", cubin, Path(__file__).with_name(source)], check=True)
        return cubin.read_bytes()
