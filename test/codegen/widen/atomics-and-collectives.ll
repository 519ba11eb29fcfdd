; RUN: cucc-opt --run=widen,relax-gang-atomics %s | FileCheck %s
@bins = external global [256 x i32] #1

; CHECK-LABEL: define internal void @one_counter.gang(
; CHECK: %[[SUM:.*]] = call i32 @llvm.vector.reduce.add
; CHECK-NEXT: atomicrmw add ptr %p, i32 %[[SUM]]
define internal void @one_counter(i32 %rank, ptr %p) #0 {
  %old = atomicrmw add ptr %p, i32 %rank monotonic
  ret void
}

; Floats are added one at a time, to round as on a GPU, but swapped in once.
; CHECK-LABEL: define internal void @one_float.gang(
; CHECK: lane:
; CHECK: fadd float
; CHECK: lane.done:
; CHECK: cmpxchg
define internal void @one_float(i32 %rank, ptr %p) #0 {
  %old = atomicrmw fadd ptr %p, float 1.0 monotonic
  ret void
}

; CHECK-LABEL: define internal void @shared_bins.gang(
; CHECK-NOT: atomicrmw
; CHECK: lane:
; CHECK: load i32, ptr %[[BIN:[0-9]+]], align 4
; CHECK-NEXT: add i32
; CHECK-NEXT: store i32 %{{.*}}, ptr %[[BIN]]
define internal void @shared_bins(i32 %rank) #0 {
  %index = mul i32 %rank, %rank
  %bin = getelementptr i32, ptr @bins, i32 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  ret void
}

; CHECK-LABEL: define internal void @fixed_shuffle.gang(
; CHECK: shufflevector <32 x i32> %{{.*}}, {{.*}}, <32 x i32> <i32 2, i32 3, i32 0, i32 1,
define internal void @fixed_shuffle(i32 %rank) #0 {
  %lane = and i32 %rank, 31
  %partner = xor i32 %lane, 2
  %got = call i32 @__cucc_shuffle(i32 -1, i32 %rank, i32 %partner)
  ret void
}

declare i32 @__cucc_shuffle(i32, i32, i32)
attributes #0 = { "cucc.ranks"="128" "cucc.width"="32" }
attributes #1 = { "cucc.space"="shared" }
