define void @f(i32 %x, ptr %p, i1 %more) {
  %first = mul i32 %x, 3
  store i32 0, ptr %p ; repeat
  store i32 %first, ptr %p
  store i32 0, ptr %p ; repeat
  %second = mul i32 %x, 5
  store i32 0, ptr %p ; repeat
  br label %loop
loop:
  store i32 %second, ptr %p
  store i32 0, ptr %p ; repeat
  %third = mul i32 %x, 7
  store i32 0, ptr %p ; repeat
  store i32 %third, ptr %p
  br i1 %more, label %loop, label %end
end:
  ret void
}
