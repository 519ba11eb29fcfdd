; Variables overlap unless some kernel reaches both.
; RUN: cucc-opt --run=lay-out-shared %s | FileCheck %s
; CHECK: @common = {{.*}} #[[COMMON:[0-9]]]
; CHECK: @only_first = {{.*}} #[[OWN:[0-9]]]
; CHECK: @only_second = {{.*}} #[[OWN]]
@common = internal global [64 x i32] undef #0
@only_first = internal global [32 x i32] undef #0
@only_second = internal global [300 x i32] undef #0

define void @helper() {
  store i32 0, ptr @common
  ret void
}
; CHECK: @first() #[[FIRST:[0-9]]]
define void @first() "cucc.kernel" {
  store i32 0, ptr @common
  store i32 0, ptr @only_first
  ret void
}
; CHECK: @second() #[[SECOND:[0-9]]]
define void @second() "cucc.kernel" {
  store i32 0, ptr @only_second
  call void @helper()
  ret void
}
attributes #0 = { "cucc.space"="shared" }
; CHECK-DAG: #[[COMMON]] = { "cucc.shared-offset"="1024"
; CHECK-DAG: #[[OWN]] = { "cucc.shared-offset"="1280"
; CHECK-DAG: #[[FIRST]] = { "cucc.dynamic-shared-offset"="2048" "cucc.kernel" "cucc.shared-bytes"="384" }
; CHECK-DAG: #[[SECOND]] = { "cucc.dynamic-shared-offset"="3072" "cucc.kernel" "cucc.shared-bytes"="1456" }
