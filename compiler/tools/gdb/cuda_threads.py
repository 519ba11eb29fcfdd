"""gdb commands that list and switch the CUDA threads of a program built with cucc -G.

A thread that waits is a suspended fiber. To show one, an unwinder makes its frames the callers of
the running thread's innermost frame. No register changes, so the program can always go on.
"""
import itertools
import math
import re
import struct
from dataclasses import dataclass
from typing import Any, Iterator, NamedTuple, Optional

import gdb  # type: ignore[import]
from gdb.unwinder import Unwinder, register_unwinder  # type: ignore[import]

Index = tuple[int, ...]
WARP_SIZE = 32
# What Boost.Context saves on x86-64, after the floating-point modes.
SAVED_REGISTERS = ["r12", "r13", "r14", "r15", "rbx", "rbp", "rip"]


class Layout(NamedTuple):
    """The runtime's DebugLayout."""
    stackful_in_block: int
    stackless_in_block: int
    fibers_in_stackful: int
    fiber_bytes: int
    context_in_fiber: int
    running_warp_in_lanes: int
    warp_bytes: int
    index_in_warp: int
    lanes_to_run_in_warp: int
    kinds_in_warp: int
    exit_kind: int
    resume_points_in_warp: int
    live_in_warp: int
    unstarted_in_warp: int
    runnable_in_warp: int
    converging_in_warp: int
    in_collective_in_warp: int
    spinning_in_warp: int


def read(address: int, form: str) -> tuple[int, ...]:
    return struct.unpack(form, gdb.selected_inferior().read_memory(address, struct.calcsize(form)))


def evaluate(expression: str) -> int:
    return int(gdb.parse_and_eval(f"(unsigned long) {expression}"))


def show(index: Index) -> str:
    return "({},{},{})".format(*index)


@dataclass
class Thread:
    index: Index
    state: str
    context: int = 0  # Of its fiber, if that is suspended.


class Block:
    """The block that a worker is running. The layouts are those of cucc/abi/objects.h."""

    def __init__(self, worker: Any, running: int) -> None:
        self.worker, self.running = worker, running
        self.rank, self.address = read(running, "12xIQ")
        words = read(self.address, "6I")
        self.index, self.size = words[:3], words[3:]

    def threads(self) -> Iterator[Thread]:
        layout = Layout(*read(evaluate("&__cucc_debug_layout"), f"{len(Layout._fields)}I"))
        stackful, = read(self.address + layout.stackful_in_block, "Q")
        lanes = stackful or read(self.address + layout.stackless_in_block, "Q")[0]
        fibers = stackful and read(stackful + layout.fibers_in_stackful, "Q")[0]
        width, height, _ = self.size
        for rank in range(math.prod(self.size)):
            index = (rank % width, rank // width % height, rank // width // height)
            if rank == self.rank:
                yield Thread(index, "running")
            elif lanes:
                yield self.lane(index, rank, lanes, fibers, layout)
            else:
                yield Thread(index, "exited" if rank < self.rank else "not started")

    def lane(self, index: Index, rank: int, lanes: int, fibers: int, layout: Layout) -> Thread:
        running, = read(lanes + layout.running_warp_in_lanes, "Q")
        distance = rank // WARP_SIZE - read(running + layout.index_in_warp, "I")[0]
        warp = running + distance * layout.warp_bytes

        def is_in(offset: int) -> bool:
            return bool(read(warp + offset, "I")[0] >> rank % WARP_SIZE & 1)

        # A stackless kernel runs these lanes in turn, and the scheduler has not seen them since.
        if not fibers and not distance and is_in(layout.lanes_to_run_in_warp):
            lane = rank % WARP_SIZE
            if rank < self.rank:
                kind, = read(warp + layout.kinds_in_warp + lane, "B")
                return Thread(index, "exited" if kind == layout.exit_kind else "waiting")
            point, = read(warp + layout.resume_points_in_warp + 4 * lane, "i")
            return Thread(index, "ready" if point else "not started")
        if not is_in(layout.live_in_warp):
            return Thread(index, "exited")
        if is_in(layout.unstarted_in_warp):
            return Thread(index, "not started")
        waits = {layout.runnable_in_warp: "ready",
                 layout.converging_in_warp: "waiting for its warp",
                 layout.in_collective_in_warp: "in a collective",
                 layout.spinning_in_warp: "spinning"}
        state = next((name for offset, name in waits.items() if is_in(offset)), "at a barrier")
        saved = fibers + rank * layout.fiber_bytes + layout.context_in_fiber
        return Thread(index, state, fibers and read(saved, "Q")[0])


def running_blocks() -> list[Block]:
    selected, blocks = gdb.selected_thread(), []
    if selected is None:
        raise gdb.GdbError("The program is not running.")
    for worker in gdb.selected_inferior().threads():
        worker.switch()
        if running := evaluate("*(void **) &__cucc_thread"):
            blocks.append(Block(worker, running))
    selected.switch()
    if not blocks:
        raise gdb.GdbError("No kernel is running.")
    return sorted(blocks, key=lambda block: block.index[::-1])


class Focus(Unwinder):  # type: ignore[misc]
    """The suspended thread that gdb is showing, if any."""

    def __init__(self) -> None:
        super().__init__("cucc-focus")
        self.thread: Optional[Thread] = None
        self.worker: Any = None

    def move(self, worker: Any = None, thread: Optional[Thread] = None) -> None:
        if worker:
            worker.switch()
        self.worker, self.thread = worker, thread if thread and thread.context else None
        gdb.invalidate_cached_frames()

    def leave(self, _: Any = None) -> None:
        if self.thread:
            self.move()

    def is_shown(self) -> bool:
        return bool(self.thread) and gdb.selected_thread() == self.worker

    def __call__(self, frame: Any) -> Any:
        if not self.thread or not self.is_shown() or frame.level() > 0:
            return None
        pointer = frame.read_register("rsp").type
        # gdb takes a caller whose frame lies below its callee's for a corrupt stack.
        identity = type("FrameId", (), {"sp": gdb.Value(self.thread.context).cast(pointer),
                                        "pc": frame.read_register("rip")})
        caller = frame.create_unwind_info(identity)
        saved = dict(zip(SAVED_REGISTERS, read(self.thread.context, "8x7Q")))
        for name, value in {**saved, "rsp": self.thread.context + 64}.items():
            caller.add_saved_register(name, gdb.Value(value).cast(frame.read_register(name).type))
        return caller


focus = Focus()


def is_in_source(frame: Any) -> bool:
    return frame.find_sal().symtab is not None and not (focus.is_shown() and frame.level() == 0)


def source_frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    while frame:
        if is_in_source(frame):
            yield frame
        frame = frame.older()


def place() -> str:
    frame = next(source_frames(), None)
    if frame is None:
        return "in code that was built without -G"
    line = frame.find_sal()
    return f"in {frame.name()} at {line.symtab.filename}:{line.line}"


class DeviceFrames:
    """Leaves the runtime, and the thread that is not in focus, out of a CUDA thread's backtrace."""
    name, priority, enabled = "cucc", 100, True

    def filter(self, frames: Iterator[Any]) -> Iterator[Any]:
        for decorator in frames:
            frame = decorator.inferior_frame()
            is_entry = (frame.name() or "").startswith("__cucc_device.") and not frame.older()
            if not is_entry and (is_in_source(frame) or not focus.is_shown()):
                yield decorator


class ListThreads(gdb.Command):  # type: ignore[misc]
    """List the threads of each running block. Neighbours in the same state share a line."""

    def invoke(self, argument: str, from_terminal: bool) -> None:
        worker, shown = gdb.selected_thread(), focus.thread if focus.is_shown() else None
        blocks, level = running_blocks(), gdb.selected_frame().level()
        try:
            for block in blocks:
                self.list_block(block, shown, block.worker == worker)
        finally:
            focus.move(worker, shown)
            gdb.execute(f"select-frame level {level}")

    def list_block(self, block: Block, shown: Optional[Thread], is_selected: bool) -> None:
        def describe(thread: Thread) -> tuple[bool, str]:
            is_focus = is_selected and (thread == shown if shown else thread.state == "running")
            if not thread.context and thread.state != "running":
                return is_focus, thread.state
            focus.move(block.worker, thread)
            return is_focus, f"{thread.state} {place()}"

        for (is_focus, state), group in itertools.groupby(block.threads(), describe):
            indices = [show(thread.index) for thread in group]
            span = f"thread {indices[0]}" if len(indices) == 1 else \
                f"threads {indices[0]} to {indices[-1]}"
            print(f"{'*' if is_focus else ' '} block {show(block.index)} {span}: {state}")


class Switch(gdb.Command):  # type: ignore[misc]
    """Show a CUDA thread's stack and variables, or with no index say which is shown.

Usage: cuda [block INDEX] [thread INDEX]
An INDEX is X, X,Y or X,Y,Z, with or without brackets."""

    def invoke(self, argument: str, from_terminal: bool) -> None:
        wanted = self.parse(argument)
        blocks = running_blocks()
        here = [block for block in blocks if block.worker == gdb.selected_thread()] or blocks
        block = next((b for b in here + blocks if b.index == wanted.get("block", b.index)), None)
        if block is None:
            raise gdb.GdbError(f"Block {show(wanted['block'])} is not running.")
        threads = list(block.threads())
        current = focus.thread if focus.is_shown() and "block" not in wanted else None
        index = wanted.get("thread", (current or threads[block.rank]).index)
        thread = next((thread for thread in threads if thread.index == index), None)
        if thread is None:
            raise gdb.GdbError(f"The block has no thread {show(index)}.")
        if not thread.context and thread.state != "running":
            raise gdb.GdbError(f"Thread {show(index)} has {thread.state}. "
                               "A breakpoint with a condition on threadIdx can stop in it.")
        focus.move(block.worker, thread)
        print(f"[CUDA block {show(block.index)}, thread {show(index)}]")
        next(source_frames(), gdb.newest_frame()).select()
        gdb.execute("frame")

    def parse(self, argument: str) -> dict[str, Index]:
        part = r"\s*(block|thread)\s*(?:\(?\s*(\d+(?:\s*,\s*\d+){0,2})\s*\)?)?\s*"
        if not re.fullmatch(f"({part})*", argument):
            raise gdb.GdbError("Usage: cuda [block INDEX] [thread INDEX]")
        return {kind: (*map(int, numbers.split(",")), 0, 0)[:3]
                for kind, numbers in re.findall(part, argument) if numbers}


class LeaveFocus(gdb.Command):  # type: ignore[misc]
    """Show the running CUDA thread again."""

    def invoke(self, argument: str, from_terminal: bool) -> None:
        focus.leave()


register_unwinder(None, focus, replace=True)
gdb.frame_filters["cucc"] = DeviceFrames()
gdb.Command("info cuda", gdb.COMMAND_STATUS, gdb.COMPLETE_COMMAND, True)
ListThreads("info cuda threads", gdb.COMMAND_STATUS)
Switch("cuda", gdb.COMMAND_STACK)
LeaveFocus("cuda-running", gdb.COMMAND_STACK)
gdb.events.stop.connect(focus.leave)
gdb.events.exited.connect(focus.leave)
# These commands set breakpoints by the stack that they see, which must be the running thread's.
for command in ["next", "step", "nexti", "stepi", "finish", "until", "advance", "continue"]:
    gdb.execute(f"define hook-{command}\ncuda-running\nend")
