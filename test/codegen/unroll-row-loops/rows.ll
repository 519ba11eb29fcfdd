; RUN: sed s/ROW/%%columns/ %s | cucc-opt --run=unroll-row-loops | FileCheck %s --check-prefix=ROWS
; RUN: sed s/ROW/1/ %s | cucc-opt --run=unroll-row-loops | FileCheck %s --check-prefix=DENSE

; ROWS-COUNT-8: load float

; Neighbouring threads read neighbouring elements, so the load is one vector already.
; DENSE: load float
; DENSE-NOT: load float
define float @region(i32 %rank, ptr %p, i32 %columns) "cucc.ranks"="64" {
start:
  %first = mul nsw i32 %rank, ROW
  br label %loop
loop:
  %column = phi i32 [0, %start], [%next, %loop]
  %sum = phi float [0.0, %start], [%more, %loop]
  %i = add nsw i32 %first, %column
  %address = getelementptr float, ptr %p, i32 %i
  %term = load float, ptr %address
  %more = fadd float %sum, %term
  %next = add nsw i32 %column, 1
  %again = icmp slt i32 %next, %columns
  br i1 %again, label %loop, label %done
done:
  ret float %more
}
