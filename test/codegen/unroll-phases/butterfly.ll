; RUN: sed s/FIRST/1/ %s | cucc-opt --run=unroll-phases | FileCheck %s --check-prefix=KNOWN
; RUN: sed s/FIRST/%%n/ %s | cucc-opt --run=unroll-phases | FileCheck %s --check-prefix=UNKNOWN

; KNOWN: xor i32 %rank, 1
; KNOWN: xor i32 %rank, 2
; KNOWN: xor i32 %rank, 4

; The pattern depends on an argument, so unrolling would not reveal it.
; UNKNOWN: xor i32 %rank, %stride
; UNKNOWN-NOT: xor
define void @thread(i32 %rank, i32 %n) "cucc.ranks"="64" {
start:
  br label %loop
loop:
  %phase = phi i32 [0, %start], [%next, %loop]
  %stride = phi i32 [FIRST, %start], [%double, %loop]
  %partner = xor i32 %rank, %stride
  %address = getelementptr i32, ptr @cells, i32 %partner
  store i32 0, ptr %address
  call void @__cucc_sync_block()
  %double = shl i32 %stride, 1
  %next = add i32 %phase, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ret void
}
@cells = external global [64 x i32]
declare void @__cucc_sync_block()
