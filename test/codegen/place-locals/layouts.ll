; RUN: cucc-opt --run=place-locals --print=shapes %s | FileCheck %s --check-prefix=SHAPES
; RUN: cucc-opt --run=place-locals %s | FileCheck %s --implicit-check-not=alloca

; One gang's worth is enough without barriers, and the whole block's is needed with them.
; CHECK: @local = external global [2560 x i8]
; CHECK: @local.1 = external global [10240 x i8]

; SHAPES-LABEL: @by_lane
; SHAPES: %own: stride 4 in runs of 16
define i32 @by_lane(i32 %rank, i32 %i) "cucc.ranks"="256" {
  %array = alloca [10 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  %value = load i32, ptr %element
  ret i32 %value
}

; SHAPES-LABEL: @escapes
; SHAPES: %element: stride 40 in runs of 16
define void @escapes(i32 %rank, i32 %i, ptr %out) "cucc.ranks"="256" {
  %array = alloca [10 x i32]
  %element = getelementptr i32, ptr %array, i32 %i
  call void @__cucc_sync_block()
  store ptr %element, ptr %out
  ret void
}
declare void @__cucc_sync_block()
