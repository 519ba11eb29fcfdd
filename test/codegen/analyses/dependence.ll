; RUN: cucc-opt --print=dependence %s | FileCheck %s --match-full-lines
define void @region(i32 %rank, i32 "cucc.role"="block-x" %block, i32 %n, ptr %p,
                    ptr "cucc.in-place" %structure, ptr "cucc.role"="state-in" %state) "cucc.ranks"="64" {
start:
; CHECK: %constant: nothing
  %constant = add i32 1, 2
; CHECK: %index: rank, block index
  %index = add i32 %block, %rank
; CHECK: %field: launch
  %field = load i32, ptr %structure
; CHECK: %kept: block state
  %kept = load i32, ptr %state
; CHECK: %loaded: launch, memory
  %loaded = load i32, ptr %p
; CHECK: %quotient: rank, launch, may fault
  %quotient = udiv i32 %rank, %n
  br label %loop
loop:
; CHECK: %i: block state, phi
  %i = phi i32 [0, %start], [%next, %loop]
  %next = add i32 %i, %kept
  br label %loop
}
