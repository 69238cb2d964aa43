"""Loads and launches kernels through the CUDA driver, on PyTorch's context and stream."""

import ctypes
import struct

import numpy as np
import torch

WARPS_PER_BLOCK = 4
DRIVER = ctypes.CDLL("libcuda.so.1")
torch.set_default_device("cuda")


def call(name: str, *arguments: object) -> None:
    if code := getattr(DRIVER, name)(*arguments):
        raise RuntimeError(f"{name} failed with CUDA error {code}")


def upload(data: bytes) -> torch.Tensor:
    return torch.tensor(np.frombuffer(data, np.uint8).copy())


class Kernels:
    """A loaded cubin."""

    def __init__(self, cubin: bytes) -> None:
        torch.zeros(1).item()  # Makes PyTorch's context current in this thread.
        self.module = ctypes.c_void_p()
        call("cuModuleLoadData", ctypes.byref(self.module), cubin)

    def launch(self, name: str, warps: int, *arguments: torch.Tensor | int | bytes) -> None:
        """A tensor is passed as a pointer, and bytes as a struct."""
        values = [value.data_ptr() if isinstance(value, torch.Tensor) else value for value in arguments]
        buffers = [value if isinstance(value, bytes) else struct.pack("<Q", value) for value in values]
        function = ctypes.c_void_p()
        call("cuModuleGetFunction", ctypes.byref(function), self.module, name.encode())
        grid, block = (warps // WARPS_PER_BLOCK, 1, 1), (32 * WARPS_PER_BLOCK, 1, 1)
        stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
        call("cuLaunchKernel", function, *grid, *block, 0, stream, (ctypes.c_char_p * len(buffers))(*buffers), None)
