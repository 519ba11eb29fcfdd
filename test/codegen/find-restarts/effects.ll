; RUN: split-file %s %t
; RUN: for body in copy update_last update_first update_in_loop atomic_first unknown_read call_first; do \
; RUN:   cat %t/head.ll %t/$body.ll > %t/whole.ll && cucc-opt --run=find-restarts %t/whole.ll > %t/out && \
; RUN:   echo $body: $(grep -o '"cucc.restarts[^"]*"="[^"]*"' %t/out | tr -d '"'); \
; RUN: done | FileCheck %s --match-full-lines

; %in starts at word 0 and %out at word 2.
; CHECK: copy: cucc.restarts.anywhere=read 1, written 4 cucc.restarts.at-waits=read 1, written 4
; CHECK-NEXT: update_last: cucc.restarts.at-waits=read 0, written 0
; CHECK-NEXT: update_first:
; CHECK-NEXT: update_in_loop:
; CHECK-NEXT: atomic_first:
; CHECK-NEXT: unknown_read:
; CHECK-NEXT: call_first:

;--- head.ll
declare void @__cucc_sync_block()
declare void @opaque()
define void @cucc.entry() {
  ret void
}
define void @thread(i32 %rank, ptr %in, ptr "cucc.offset"="8" %out) "cucc.ranks"="64" {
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
