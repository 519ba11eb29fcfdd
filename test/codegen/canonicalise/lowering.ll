; RUN: cucc-opt --run=canonicalise %s | FileCheck %s

; CHECK-LABEL: @small_copy(
; CHECK-COUNT-2: load i32
; CHECK-COUNT-2: store i32
; CHECK-NEXT: ret void
define void @small_copy(i32 %rank, ptr %to, ptr %from) #0 {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @large_copy(
; CHECK-NEXT: call void @llvm.memcpy
define void @large_copy(i32 %rank, ptr %to, ptr %from) #0 {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 800, i1 false)
  ret void
}

; CHECK-LABEL: @trap_rejoins(
; CHECK: call void @__cucc_trap()
; CHECK-NEXT: br label %fine
define void @trap_rejoins(i32 %rank, i1 %bad) #0 {
  br i1 %bad, label %trap, label %fine
trap:
  call void @__cucc_trap()
  unreachable
fine:
  ret void
}

; CHECK-LABEL: @exits(
; CHECK-NEXT: ret void
define void @exits(i32 %rank) #0 {
  call void @__cucc_exit()
  unreachable
}

declare void @__cucc_trap()
declare void @__cucc_exit()
attributes #0 = { "cucc.ranks"="64" }
