; RUN: cucc-opt --checked --run=mark-accesses %s | FileCheck %s

; The third argument of a mark is its checks::SiteFlags.
; CHECK-LABEL: @unknown(
; CHECK-NEXT: %[[READ:.*]] = call ptr @cucc.mark(ptr %p, i64 4, i32 1, i32 4)
; CHECK-NEXT: load i32, ptr %[[READ]]
; CHECK-NEXT: @cucc.mark(ptr %p, i64 8, i32 6, i32 8)
; CHECK: @cucc.mark(ptr %p, i64 4, i32 91, i32 4)
; CHECK: @cucc.mark(ptr %q, i64 12, i32 33, i32 1)
; CHECK-NEXT: @cucc.mark(ptr %p, i64 12, i32 34, i32 1)
define void @unknown(ptr %p, ptr %q) {
  load i32, ptr %p
  store volatile i64 0, ptr %p, align 8
  atomicrmw xchg ptr %p, i32 1 release
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 12, i1 false)
  ret void
}

; CHECK-LABEL: @local(
; CHECK-NOT: call
; CHECK: store i32 0, ptr %last
; CHECK: @cucc.mark(ptr %past
define void @local() {
  %array = alloca [2 x i32]
  %last = getelementptr i32, ptr %array, i32 1
  store i32 0, ptr %last
  %past = getelementptr i32, ptr %array, i32 2
  store i32 0, ptr %past
  ret void
}
