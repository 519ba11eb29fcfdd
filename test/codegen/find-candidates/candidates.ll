; RUN: split-file %s %t
; RUN: cucc-opt --run=find-candidates %t/useful.ll | FileCheck %s
; RUN: cucc-opt --run=find-candidates %t/useless.ll | not grep cucc.candidates

; The buffers start at words 0 and 2. The divisor is word 4, and the loop's bound is word 5.
; CHECK: "cucc.candidates.any-value"="16" "cucc.candidates.disjoint-pointers"="5" "cucc.candidates.small-value"="32"

;--- useful.ll
define void @thread(i32 %rank, ptr %in, ptr "cucc.offset"="8" %sum, i32 "cucc.offset"="16" %width,
                    i32 "cucc.offset"="20" %n) "cucc.ranks"="64" {
start:
  %row = udiv i32 %rank, %width
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %address = getelementptr i32, ptr %in, i32 %i
  %term = load i32, ptr %address
  store i32 %term, ptr %sum
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define void @cucc.entry() {
  ret void
}

;--- useless.ll
define void @thread(i32 %rank, ptr %p, i32 "cucc.offset"="8" %dividend) "cucc.ranks"="64" {
  %quotient = udiv i32 %dividend, %rank
  store i32 %quotient, ptr %p
  ret void
}
define void @cucc.entry() {
  ret void
}
