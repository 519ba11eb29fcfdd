// The kinds of work that a graph's node can do. Each kind is validated when it is constructed, and
// is a plain value from then on.
#pragma once

#include "runtime-cpu/graph/GraphMemory.h"
#include "runtime-cpu/memory/Transfer.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/stream/Event.h"
#include "runtime-cpu/stream/StreamOperations.h"

#include <variant>

namespace cucc::runtime {

class Graph;

/// A graph that a node or an executable graph owns. Copying this clones it.
class OwnedGraph {
public:
  /// Takes ownership of a live handle.
  explicit OwnedGraph(cudaGraph_t handle) : handle(handle) {}
  OwnedGraph(const OwnedGraph &other);
  OwnedGraph(OwnedGraph &&other) noexcept : handle(std::exchange(other.handle, nullptr)) {}
  OwnedGraph &operator=(OwnedGraph other) noexcept {
    std::swap(handle, other.handle);
    return *this;
  }
  ~OwnedGraph();

  Graph &operator*() const;
  Graph *operator->() const { return &**this; }

  cudaGraph_t handle;
};

/// The value that a conditional node tests, and that kernels set.
struct Condition {
  std::atomic<unsigned> value = 0;
  std::optional<unsigned> valueAtLaunch;
  bool hasNode = false;
};
using Conditions = Handles<Condition, cudaGraphConditionalHandle, cudaErrorInvalidValue>;

struct KernelWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeKernel;
  KernelWork(const Launch &launch, const Arguments &arguments)
      : launch(launch), parameters(arguments.copy()),
        module(launch.function->module.shared_from_this()) {}

  Launch launch;
  std::vector<char> parameters;
  std::shared_ptr<Module> module;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes;
  /// Backs the kernelParams array that was last returned to the program.
  std::vector<void *> argumentPointers;
};

template <cudaGraphNodeType kTransferType, class Description, class Transfer> struct TransferWork {
  static constexpr cudaGraphNodeType kType = kTransferType;
  explicit TransferWork(const Description &description)
      : description(description), transfer(description) {
    const auto [width, height, depth] = transfer.extent;
    require(width && height && depth, "a graph's copy or fill must not be empty");
  }

  Description description;
  Transfer transfer;
};
using CopyWork = TransferWork<cudaGraphNodeTypeMemcpy, cudaMemcpy3DParms, Copy>;
using FillWork = TransferWork<cudaGraphNodeTypeMemset, cudaMemsetParams, Fill>;

struct HostWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeHost;
  explicit HostWork(const cudaHostNodeParams &description) : description(description) {
    require(description.fn, "the host function is null");
  }

  cudaHostNodeParams description;
};

/// A batch of stream memory operations. Only the driver API has this kind of node.
struct StreamWork {
  static constexpr auto kType = static_cast<cudaGraphNodeType>(CU_GRAPH_NODE_TYPE_BATCH_MEM_OP);
  StreamOperations operations;
  CUcontext context;
};

/// A call to one of the CUDA libraries. It counts as a kernel node, because on a GPU the call would
/// launch a kernel.
struct LibraryWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeKernel;
  std::function<void(Context &)> run;
};

struct ChildGraphWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeGraph;
  OwnedGraph graph;
};

struct EmptyWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeEmpty;
};

template <cudaGraphNodeType kEventType> struct EventWork {
  static constexpr cudaGraphNodeType kType = kEventType;
  explicit EventWork(cudaEvent_t handle) : description(handle), event(Events::share(handle)) {}

  cudaEvent_t description;
  std::shared_ptr<Event> event;
};
using WaitWork = EventWork<cudaGraphNodeTypeWaitEvent>;
using RecordWork = EventWork<cudaGraphNodeTypeEventRecord>;

struct AllocationWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemAlloc;
  int device;
  size_t bytes;
  void **result; ///< Receives the allocation's address when the node is added.
  std::shared_ptr<GraphMemory> memory = nullptr;
};

struct FreeWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeMemFree;
  std::shared_ptr<GraphMemory> memory;
};

struct ConditionalWork {
  static constexpr cudaGraphNodeType kType = cudaGraphNodeTypeConditional;
  std::shared_ptr<Condition> condition;
  cudaGraphConditionalNodeType type;
  std::vector<OwnedGraph> bodies;
  std::vector<cudaGraph_t> bodyHandles; ///< Backs the array returned in phGraph_out.
};

using Work =
    std::variant<EmptyWork, KernelWork, CopyWork, FillWork, HostWork, StreamWork, ChildGraphWork,
                 WaitWork, RecordWork, AllocationWork, FreeWork, ConditionalWork, LibraryWork>;

inline cudaGraphNodeType typeOf(const Work &work) {
  return std::visit([](const auto &kind) { return kind.kType; }, work);
}

} // namespace cucc::runtime
