; RUN: cucc-opt --run=skip-missing-threads %s | FileCheck %s

; CHECK-LABEL: @whole_gangs(
; CHECK-NEXT: ret void
define void @whole_gangs(i32 %rank) "cucc.ranks"="96" "cucc.width"="16" {
  ret void
}

; CHECK-LABEL: @partial_gang(
; CHECK: %[[EXISTS:.*]] = icmp ult i32 %rank, 100
; CHECK-NEXT: br i1 %[[EXISTS]], label %{{.*}}, label %exit
define void @partial_gang(i32 %rank) "cucc.ranks"="100" "cucc.width"="16" {
  ret void
}

; CHECK-LABEL: @padded_rows(
; CHECK: %[[COLUMN:.*]] = urem i32 %rank, 8
; CHECK-NEXT: icmp ult i32 %[[COLUMN]], 5
define void @padded_rows(i32 %rank) "cucc.ranks"="64" "cucc.width"="16" "cucc.row-threads"="5" "cucc.row-ranks"="8" {
  ret void
}
