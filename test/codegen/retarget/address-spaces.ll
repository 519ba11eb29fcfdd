; RUN: cucc-opt --run=retarget..rename-symbols %s | FileCheck %s --implicit-check-not=addrspace --implicit-check-not="call void @llvm.nvvm"
target triple = "nvptx64-nvidia-cuda"

; CHECK-DAG: @__cucc_device.counter = externally_initialized global i32 5, !cucc.unit-local {{.*}} #[[DEVICE:[0-9]]]
; CHECK-DAG: @__cucc_device.tile = internal global [8 x i32] undef #[[SHARED:[0-9]]]
; CHECK-DAG: @cucc.dynamic_shared = external global [0 x i8]
@counter = addrspace(1) externally_initialized global i32 5
@tile = internal addrspace(3) global [8 x i32] undef
@ints = external addrspace(3) global [0 x i32]
@bytes = external addrspace(3) global [0 x i8]

; A structure passed by value is read in place, and copied in case the thread changes it.
; CHECK: define void @__cucc_device.kernel(ptr noalias readonly align 4 dereferenceable(8) "cucc.in-place" %pair)
; CHECK: call void @llvm.memcpy{{.*}}%pair, i64 8
; CHECK: store i32 1, ptr @cucc.dynamic_shared
; CHECK: store i8 2, ptr @cucc.dynamic_shared
; CHECK: call void @__cucc_sync_block()
; CHECK: fence syncscope("singlethread")
; CHECK: call void @__cucc_device.helper(ptr @__cucc_device.tile, ptr @__cucc_device.counter)
define ptx_kernel void @kernel(ptr byval({i32, i32}) align 4 %pair) {
  store i32 1, ptr addrspacecast (ptr addrspace(3) @ints to ptr)
  store i8 2, ptr addrspacecast (ptr addrspace(3) @bytes to ptr)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  fence syncscope("block") seq_cst
  call void @helper(ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr addrspacecast (ptr addrspace(1) @counter to ptr))
  ret void
}

; CHECK: define internal void @__cucc_device.helper
define linkonce_odr void @helper(ptr %a, ptr %b) {
  ret void
}
; CHECK-DAG: attributes #[[DEVICE]] = { "cucc.space"="device" }
; CHECK-DAG: attributes #[[SHARED]] = { "cucc.space"="shared" }
