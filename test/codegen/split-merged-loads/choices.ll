; RUN: cucc-opt --run=split-merged-loads %s | FileCheck %s

; CHECK-LABEL: @by_lane
; CHECK: load float, ptr %first
; CHECK: load float, ptr %second
; CHECK: phi float
define void @by_lane(i32 %rank, ptr %a, ptr %b, i32 %n) #0 {
  %first = getelementptr float, ptr %a, i32 %rank
  %second = getelementptr float, ptr %b, i32 %rank
  %c = icmp ult i32 %rank, %n
  %chosen = select i1 %c, ptr %first, ptr %second
  %x = load float, ptr %chosen
  store float %x, ptr %first
  ret void
}

; CHECK-LABEL: @uniform
; CHECK: load float, ptr %chosen
define void @uniform(i32 %rank, ptr %a, ptr %b, i1 %c) #0 {
  %first = getelementptr float, ptr %a, i32 %rank
  %second = getelementptr float, ptr %b, i32 %rank
  %chosen = select i1 %c, ptr %first, ptr %second
  %x = load float, ptr %chosen
  store float %x, ptr %first
  ret void
}

; CHECK-LABEL: @after_store
; CHECK: load float, ptr %chosen
define void @after_store(i32 %rank, ptr %a, ptr %b, i32 %n) #0 {
entry:
  %first = getelementptr float, ptr %a, i32 %rank
  %second = getelementptr float, ptr %b, i32 %rank
  %c = icmp ult i32 %rank, %n
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %chosen = phi ptr [ %first, %then ], [ %second, %entry ]
  store float 0.0, ptr %second
  %x = load float, ptr %chosen
  store float %x, ptr %first
  ret void
}
attributes #0 = { "cucc.ranks"="64" }
