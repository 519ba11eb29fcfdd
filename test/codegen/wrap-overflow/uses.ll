; RUN: cucc-opt --run=wrap-overflow %s | FileCheck %s

; CHECK-LABEL: @hash_and_index(
; CHECK-NEXT: %hash = mul i32
; CHECK-NEXT: %index = mul nsw i32
define void @hash_and_index(ptr %p, i32 %i) {
  %hash = mul nsw i32 %i, 1103515245
  %index = mul nsw i32 %i, 3
  %element = getelementptr i32, ptr %p, i32 %index
  store i32 %hash, ptr %element
  ret void
}

; CHECK-LABEL: @counter_and_sum(
; CHECK: %more = add i32 %sum, %i
; CHECK-NEXT: %next = add nsw i32 %i, 1
define i32 @counter_and_sum(i32 %n) {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  %sum = phi i32 [0, %start], [%more, %loop]
  %more = add nsw i32 %sum, %i
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %i, %n
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
