; RUN: cucc-opt --run=prefetch %s | FileCheck %s

; The next block is another worker's, so the load gets no prefetch, and the store only an early one.
; CHECK-NOT: call void @llvm.prefetch
; CHECK: load float
; CHECK: call void @llvm.prefetch.p0(ptr %{{.*}}, i32 1,
; CHECK-NEXT: call void @__cucc_sync_block()
; CHECK-NOT: call void @llvm.prefetch
define void @region(i32 %rank, i32 "cucc.role"="block-x" %block, ptr %in, ptr %out) "cucc.ranks"="256" {
  %first = shl nsw i32 %block, 8
  %i = add nsw i32 %first, %rank
  %source = getelementptr float, ptr %in, i32 %i
  %value = load float, ptr %source
  call void @__cucc_sync_block()
  call void @__cucc_spin()
  %destination = getelementptr float, ptr %out, i32 %i
  store float %value, ptr %destination
  ret void
}
declare void @__cucc_sync_block()
declare void @__cucc_spin()
