; RUN: cucc-opt --print=costs --lanes=16 %s | FileCheck %s --check-prefixes=CHECK,V4
; RUN: cucc-opt --print=costs --lanes=8 --cpu=x86-64-v3 %s | FileCheck %s --check-prefixes=CHECK,V3
@shared = external global [256 x float] #1

; CHECK-LABEL: @shapes
; CHECK-NEXT: %uniform = {{.*}}: once;
; CHECK-NEXT: %floats = {{.*}}: contiguous in runs of {{16|8}}; 1.2 cycles
; CHECK-NEXT: %doubles = {{.*}}: contiguous in runs of {{16|8}}; 2.4 cycles
; CHECK-NEXT: %perRow = {{.*}}: broadcast in runs of 4;
; CHECK-NEXT: %pairs = {{.*}}: shuffled in runs of {{16|8}};
; CHECK-NEXT: %partners = {{.*}}: shuffled in runs of {{16|8}} by rank;
; CHECK-NEXT: %sparse = {{.*}}: strided;
; CHECK-NEXT: %mayWrap = {{.*}}: contiguous in runs of {{16|8}} unless wrapped, else gather;
; CHECK-NEXT: %likely = {{.*}}: contiguous in runs of {{16|8}} if guessed right, else gather;
; CHECK-NEXT: %index = {{.*}}: contiguous
; CHECK-NEXT: %gathered = {{.*}}: gather;
; CHECK-NEXT: %bytes = {{.*}}: indexed;
; V4-NEXT: store {{.*}}: gather;
; V3-NEXT: store {{.*}}: indexed;
; CHECK-NEXT: %odd = {{.*}}: lane loop;
; CHECK-NEXT: %ticket = {{.*}}: once;
; CHECK-NEXT: %bin = {{.*}}: lane loop;
define void @shapes(i32 %rank, ptr %p, i32 %n) #0 {
  %uniform = load float, ptr %p
  %own = getelementptr float, ptr %p, i32 %rank
  %floats = load float, ptr %own
  %wide = getelementptr double, ptr %p, i32 %rank
  %doubles = load double, ptr %wide
  %quad = lshr i32 %rank, 2
  %row = mul i32 %quad, %n
  %ofRow = getelementptr float, ptr %p, i32 %row
  %perRow = load float, ptr %ofRow
  %pairs = load <2 x float>, ptr %wide
  %other = xor i32 %rank, 1
  %ofOther = getelementptr float, ptr %p, i32 %other
  %partners = load float, ptr %ofOther
  %far = getelementptr [100 x float], ptr %p, i32 %rank
  %sparse = load float, ptr %far
  %sum = add i32 %rank, %n
  %ofSum = getelementptr float, ptr %p, i32 %sum
  %mayWrap = load float, ptr %ofSum
  %column = urem i32 %rank, %n
  %ofColumn = getelementptr float, ptr %p, i32 %column
  %likely = load float, ptr %ofColumn
  %index = load i32, ptr %own
  %anywhere = getelementptr float, ptr %p, i32 %index
  %gathered = load float, ptr %anywhere
  %bytes = load i8, ptr %anywhere
  store float 0.0, ptr %anywhere
  %odd = load i24, ptr %own
  %ticket = atomicrmw add ptr %p, i32 1 monotonic
  %bin = atomicrmw add ptr %anywhere, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @irregular
; CHECK-NEXT: %index = {{.*}}: contiguous
; CHECK-NEXT: %entry = {{.*}}: table, else gather;
; CHECK-NEXT: %inLarge = {{.*}}: gather;
; CHECK-NEXT: %channel = {{.*}}: window, else gather;
; CHECK-NEXT: %ofTensor = {{.*}}: contiguous in runs of {{16|8}} if dense, else gather;
; CHECK-NEXT: %ofMatrix = {{.*}}: gather;
; CHECK-NEXT: %pixel = {{.*}}: gather;
@table = external constant [20 x float], align 4
define void @irregular(i32 %rank, ptr %p, i32 %n, i32 "cucc.role"="block-x" %block) #0 {
  %own = getelementptr i32, ptr %p, i32 %rank
  %index = load i32, ptr %own
  %inTable = getelementptr float, ptr @table, i32 %index
  %entry = load float, ptr %inTable
  %inShared = getelementptr float, ptr @shared, i32 %index
  %inLarge = load float, ptr %inShared
  %remainder = urem i32 %rank, 3
  %ofChannel = getelementptr float, ptr %p, i32 %remainder
  %channel = load float, ptr %ofChannel
  %scaled = mul i32 %rank, %n
  %strided = getelementptr float, ptr %p, i32 %scaled
  %ofTensor = load float, ptr %strided
  %inColumn = getelementptr float, ptr %strided, i32 %block
  %ofMatrix = load float, ptr %inColumn
  %ofPixel = getelementptr [3 x i8], ptr %p, i32 %index
  %pixel = load <3 x i8>, ptr %ofPixel, align 1
  ret void
}

; AVX2 has no masks for bytes, and slow masked stores.
; CHECK-LABEL: @masked
; V4: %bytes = {{.*}}: contiguous in runs of 16;
; V3: %bytes = {{.*}}: window, else indexed;
; V4-NEXT: store {{.*}}: contiguous in runs of 16;
; V3-NEXT: store {{.*}}: contiguous in runs of 8 with overrun;
define void @masked(i32 %rank, ptr %p) #0 {
  %own = getelementptr i8, ptr %p, i32 %rank
  %flag = load i8, ptr %own
  %isSet = icmp ne i8 %flag, 0
  br i1 %isSet, label %then, label %done
then:
  %bytes = load i8, ptr %own
  %cell = getelementptr float, ptr @shared, i32 %rank
  store float 0.0, ptr %cell
  br label %done
done:
  ret void
}

; CHECK-LABEL: @leaders
; CHECK-NEXT: store {{.*}}: few lanes;
define void @leaders(i32 %rank, ptr %p) #0 {
  %lane = and i32 %rank, 7
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %then, label %done
then:
  %own = getelementptr float, ptr %p, i32 %rank
  store float 0.0, ptr %own
  br label %done
done:
  ret void
}

attributes #0 = { "cucc.ranks"="128" }
attributes #1 = { "cucc.space"="shared" }
