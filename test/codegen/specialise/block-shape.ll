; RUN: cucc-opt --run=specialise,simplify --kernel=k --block=16,4 %s | FileCheck %s --check-prefixes=CHECK,FULL
; RUN: cucc-opt --run=specialise,simplify --kernel=k --block=5,4 %s | FileCheck %s --check-prefixes=CHECK,PADDED
; RUN: not cucc-opt --run=specialise --kernel=recursive %s 2>&1 | FileCheck %s --check-prefix=REFUSED

; CHECK: define internal void @thread({{.*}} %rank, {{.*}} ptr "cucc.offset"="8"
; FULL: and i32 %rank, 15
; PADDED: and i32 %rank, 7
; CHECK: define void @cucc.entry(
; CHECK: call void @thread(i32 0,
; FULL: "cucc.ranks"="64" }
; PADDED: "cucc.ranks"="32" "cucc.row-ranks"="8" "cucc.row-threads"="5" }
define void @__cucc_device.k(i32 %unused, ptr %p) "cucc.kernel" {
  %x = load i32, ptr @threadIdx
  store i32 %x, ptr %p
  ret void
}

; REFUSED: it calls 'again', which synchronises and cannot be inlined
define void @__cucc_device.recursive() "cucc.kernel" {
  call void @again()
  ret void
}
define void @again() {
  call void @__cucc_sync_block()
  call void @again()
  ret void
}

@threadIdx = external constant [3 x i32]
declare void @__cucc_sync_block()
