; RUN: cucc-opt --run=simplify %s | FileCheck %s

; CHECK-LABEL: @constant_bound(
; CHECK-COUNT-2: store volatile
; CHECK-NEXT: ret void
define void @constant_bound(i32 %rank, ptr %p) "cucc.ranks"="64" {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 2
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @unknown_bound(
; CHECK: store volatile
; CHECK-NOT: store
define void @unknown_bound(i32 %rank, ptr %p, i32 %n) "cucc.ranks"="64" {
start:
  br label %loop
loop:
  %i = phi i32 [0, %start], [%next, %loop]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
