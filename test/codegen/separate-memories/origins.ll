; RUN: cucc-opt --run=separate-memories %s | FileCheck %s
@shared = external global [16 x float] #0

; CHECK: store float 0.0{{.*}}, ptr @shared, align 4, !alias.scope ![[OWN:[0-9]+]]
; CHECK: store float 0.0{{.*}}, ptr %argument, align 4, !noalias ![[OWN]]
; CHECK: @llvm.masked.store{{.*}} %argument, {{.*}}, !noalias ![[OWN]]
; A pointer from memory may lead anywhere.
; CHECK: store float 0.0{{.*}}, ptr %loaded, align 4{{$}}
define void @gang(ptr %argument, <4 x i1> %mask) {
  store float 0.0, ptr @shared
  store float 0.0, ptr %argument
  call void @llvm.masked.store(<4 x float> zeroinitializer, ptr %argument, <4 x i1> %mask)
  %loaded = load ptr, ptr %argument
  store float 0.0, ptr %loaded
  ret void
}
attributes #0 = { "cucc.space"="shared" }
