; RUN: split-file %s %t
; RUN: for body in update_last own_memory store_first update_in_loop atomic_first call_first matrix_copy; do \
; RUN:   cat %t/head.ll %t/$body.ll > %t/whole.ll && cucc-opt --run=find-restarts %t/whole.ll > %t/out && \
; RUN:   echo $body: $(grep -o 'cucc.restarts-at-waits' %t/out); \
; RUN: done | FileCheck %s --match-full-lines

; CHECK: update_last: cucc.restarts-at-waits
; CHECK-NEXT: own_memory: cucc.restarts-at-waits
; CHECK-NEXT: store_first:
; CHECK-NEXT: update_in_loop:
; CHECK-NEXT: atomic_first:
; CHECK-NEXT: call_first:
; CHECK-NEXT: matrix_copy:

;--- head.ll
declare void @__cucc_sync_block()
declare void @opaque()
declare <4 x i32> @__cucc_load_matrices(i32, i32, i32, i32)
define void @cucc.entry() {
  ret void
}
define void @thread(i32 %rank, ptr %in, ptr "cucc.offset"="8" %buffer) "cucc.ranks"="64" {
  %out = getelementptr i32, ptr %buffer, i32 %rank
;--- own_memory.ll
  %local = alloca i32
  store i32 0, ptr %local
  call void @__cucc_sync_block()
  ret void
}
;--- store_first.ll
  %value = load i32, ptr %in
  store i32 %value, ptr %out
  call void @__cucc_sync_block()
  ret void
}
;--- update_last.ll
  %value = load i32, ptr %out
  call void @__cucc_sync_block()
  store i32 %value, ptr %out
  ret void
}
;--- update_in_loop.ll
  br label %loop
loop:
  %value = load i32, ptr %out
  call void @__cucc_sync_block()
  store i32 %value, ptr %out
  br label %loop
}
;--- atomic_first.ll
  atomicrmw add ptr %out, i32 1 monotonic
  call void @__cucc_sync_block()
  ret void
}
;--- call_first.ll
  call void @opaque()
  call void @__cucc_sync_block()
  ret void
}
;--- matrix_copy.ll
  %address = ptrtoint ptr %in to i64
  %low = trunc i64 %address to i32
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65540, i32 %low, i32 0)
  store i32 0, ptr %out
  ret void
}
