; RUN: cucc-opt --run=rename-symbols %s | FileCheck %s

; CHECK: @threadIdx = external
@threadIdx = external constant [3 x i32]

; CHECK: define {{.*}}void @__cucc_device.kernel() {{.*}}!cucc.unit-local
define internal void @kernel() "cucc.kernel" {
  ret void
}

; CHECK: define internal void @__cucc_device.helper()
define void @helper() {
  ret void
}

; CHECK: declare void @__cucc_device.elsewhere()
; CHECK: declare void @__cucc_trap()
; CHECK: declare i32 @cudaGetLastError()
declare void @elsewhere()
declare void @__cucc_trap()
declare i32 @cudaGetLastError()
