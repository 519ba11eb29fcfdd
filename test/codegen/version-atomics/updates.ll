; RUN: split-file %s %t
; RUN: for body in counts polls prints; do cat %t/head.ll %t/$body.ll > %t/whole.ll && \
; RUN:   cucc-opt --run=find-sole-use,version-atomics %t/whole.ll > %t/$body.out; done
; RUN: FileCheck %s < %t/counts.out
; RUN: not grep singlethread %t/polls.out %t/prints.out

; CHECK: atomicrmw add ptr %sum, i32 1 syncscope("singlethread")
; CHECK: atomicrmw add ptr %sum, i32 1 monotonic
; CHECK-NOT: singlethread
; CHECK: atomicrmw add ptr %unknown, i32 1 monotonic
; CHECK: atomicrmw add ptr @managed, i32 1 monotonic
; CHECK: "cucc.updated-pointers"="4"

;--- head.ll
@managed = external global i32 "cucc.space"="managed"
declare void @opaque()
define void @cucc.entry() {
  ret void
}
define void @thread(i32 %rank, ptr "cucc.role"="context" %context, ptr %in, ptr "cucc.offset"="8" %sum) "cucc.ranks"="64" {
  atomicrmw add ptr %sum, i32 1 monotonic
;--- counts.ll
  %unknown = load ptr, ptr %in
  atomicrmw add ptr %unknown, i32 1 monotonic
  atomicrmw add ptr @managed, i32 1 monotonic
  ret void
}
;--- polls.ll
  br label %loop
loop:
  %flag = load volatile i32, ptr %in
  %isClear = icmp eq i32 %flag, 0
  br i1 %isClear, label %loop, label %done
done:
  ret void
}
;--- prints.ll
  call void @opaque()
  ret void
}
