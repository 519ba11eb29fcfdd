; RUN: cucc-opt --run=choose-stackless %s | FileCheck %s

declare void @__cucc_sync_block()
declare void @use(ptr)

define void @synchronises() {
  call void @__cucc_sync_block()
  ret void
}

; CHECK: @own_barrier() #[[STACKLESS:[0-9]+]]
define void @own_barrier() "cucc.kernel" {
  call void @__cucc_sync_block()
  ret void
}

; CHECK: @barrier_in_callee() #[[STACKFUL:[0-9]+]]
define void @barrier_in_callee() "cucc.kernel" {
  call void @synchronises()
  ret void
}

; CHECK: @call_through_pointer(ptr %f) #[[STACKFUL]]
define void @call_through_pointer(ptr %f) "cucc.kernel" {
  call void %f()
  ret void
}

; CHECK: @replaceable() #[[STACKFUL]]
define weak_odr void @replaceable() "cucc.kernel" {
  ret void
}

; CHECK: @large_variable() #[[STACKLESS]]
define void @large_variable() "cucc.kernel" {
  %table = alloca [8192 x i8]
  call void @use(ptr %table)
  ret void
}

; CHECK: @large_variable_and_barrier() #[[STACKFUL]]
define void @large_variable_and_barrier() "cucc.kernel" {
  %table = alloca [8192 x i8]
  call void @use(ptr %table)
  call void @__cucc_sync_block()
  ret void
}

; CHECK: @variable_length(i32 %n) #[[STACKFUL]]
define void @variable_length(i32 %n) "cucc.kernel" {
  %table = alloca i8, i32 %n
  call void @use(ptr %table)
  ret void
}

; CHECK-DAG: attributes #[[STACKLESS]] = { "cucc.kernel" "cucc.stackless" }
; CHECK-DAG: attributes #[[STACKFUL]] = { "cucc.kernel" }
