; RUN: cucc-opt --print=control-flow %s | FileCheck %s --check-prefix=FLOW
; RUN: cucc-opt --print=barriers %s | FileCheck %s --check-prefix=BARRIERS
; RUN: cucc-opt --print=guard %s | FileCheck %s --check-prefix=GUARD
; RUN: cucc-opt --print=rank-values %s | FileCheck %s --check-prefix=RANKS --match-full-lines

; FLOW: start: apart in {work}; join done;
; FLOW: work: parent start;
; BARRIERS: convergent, some exit early
; BARRIERS: work: together
; BARRIERS: done: apart
; GUARD: unless %outside, monotonic
; RANKS: %double: 0, 2, 4, 6
; RANKS: %outside:
define void @region(i32 %rank, i32 %n) "cucc.ranks"="4" {
start:
  %double = shl nsw i32 %rank, 1
  %outside = icmp sge i32 %double, %n
  br i1 %outside, label %done, label %work
work:
  call void @__cucc_sync_block()
  br label %done
done:
  ret void
}
declare void @__cucc_sync_block()
