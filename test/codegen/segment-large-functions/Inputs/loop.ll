define i32 @f(i32 %x, ptr %p) {
  %early = mul i32 %x, %x
  store i32 0, ptr %p ; repeat
  br label %loop
loop:
  %i = phi i32 [0, %0], [%next, %loop]
  %next = add i32 %i, %early
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}
