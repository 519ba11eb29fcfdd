; RUN: split-file %s %t
; RUN: for body in copy update_last update_first update_in_loop atomic_first unknown_read call_first \
; RUN:     clear_then_add clear_flag matrix_copy matrix_update; do \
; RUN:   cat %t/head.ll %t/$body.ll > %t/whole.ll && cucc-opt --run=find-restarts %t/whole.ll > %t/out && \
; RUN:   echo $body: $(grep -o '"cucc.restarts[^"]*"="[^"]*"' %t/out | tr -d '"'); \
; RUN: done | FileCheck %s --match-full-lines

; %in starts at word 0 and %buffer at word 2.
; CHECK: copy: cucc.restarts.anywhere=read 1, written 4 cucc.restarts.at-waits=read 1, written 4
; CHECK-NEXT: update_last: cucc.restarts.at-waits=read 0, written 0
; CHECK-NEXT: update_first:
; CHECK-NEXT: update_in_loop:
; CHECK-NEXT: atomic_first:
; CHECK-NEXT: unknown_read:
; CHECK-NEXT: call_first:
; CHECK-NEXT: clear_then_add:
; CHECK-NEXT: clear_flag:
; CHECK-NEXT: matrix_copy: cucc.restarts.anywhere=read 1, written 4 cucc.restarts.at-waits=read 1, written 4
; CHECK-NEXT: matrix_update:

;--- head.ll
declare void @__cucc_sync_block()
declare void @opaque()
declare <4 x i32> @__cucc_load_matrices(i32, i32, i32, i32)
define void @cucc.entry() {
  ret void
}
define void @thread(i32 %rank, ptr %in, ptr "cucc.offset"="8" %buffer) "cucc.ranks"="64" {
  %out = getelementptr i32, ptr %buffer, i32 %rank
;--- copy.ll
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
;--- update_first.ll
  %value = load i32, ptr %out
  store i32 %value, ptr %out
  call void @__cucc_sync_block()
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
;--- unknown_read.ll
  %pointer = load ptr, ptr %in
  %value = load i32, ptr %pointer
  store i32 %value, ptr %out
  call void @__cucc_sync_block()
  ret void
}
;--- call_first.ll
  call void @opaque()
  call void @__cucc_sync_block()
  ret void
}
;--- clear_then_add.ll
  store i32 0, ptr %out
  call void @__cucc_sync_block()
  atomicrmw add ptr %out, i32 1 monotonic
  ret void
}
;--- clear_flag.ll
  store i32 0, ptr %buffer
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
;--- matrix_update.ll
  %address = ptrtoint ptr %out to i64
  %low = trunc i64 %address to i32
  call <4 x i32> @__cucc_load_matrices(i32 -1, i32 65540, i32 %low, i32 0)
  store i32 0, ptr %out
  ret void
}
